/* However a log is cut, split into blocks, fed and shared among threads, it loads the same. */
#include "import/tks-loader.h"
#include "support/tks-run-dump.h"
#include "support/tks-trickle-stream.h"

#define SEED 20261225
#define N_ROUNDS 12

static const char *const logs[] = { "ledger-leaky-hc", "ledger-leaky-hb", "crawler-n2",
                                    "hi-9.10.2" };

typedef struct
{
  guint64 time_ns;
  gsize start;
  gsize length;
  guint16 id;
  guint16 cap;
} RawEvent;

/* A log, and where each of its events lies. */
typedef struct
{
  TksByteColumn bytes;
  gsize header_length;
  TKS_COLUMN (RawEvent) events;
} Log;

static void
log_clear (Log *self)
{
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->events);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Log, log_clear)

static Log
read_log (const char *name)
{
  g_autofree char *file_name = g_strconcat (name, ".eventlog", NULL);
  g_autofree char *contents = NULL;
  g_autoptr (TksEventTypes) types = NULL;
  Log log = { 0 };
  gsize length;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fixtures", file_name, NULL), &contents, &length, NULL));
  tks_byte_column_append (&log.bytes, contents, length);
  g_assert_cmpint (tks_event_types_parse (log.bytes.at, length, &types, &log.header_length), ==,
                   TKS_HEADER_WHOLE);

  guint16 cap = TKS_NO_CAP;
  TksEvent event;
  for (gsize at = log.header_length;
       tks_event_read (&event, types, log.bytes.at + at, log.bytes.at + length) == TKS_FIT_WHOLE;)
    {
      gsize end = (gsize) (event.payload + event.length - log.bytes.at);
      if (event.id == TKS_EVENT_BLOCK_MARKER)
        cap = (guint16) tks_event_get (&event, "cap").number;
      else
        tks_column_append (&log.events, (RawEvent){ event.time_ns, at, end - at, event.id, cap });
      at = end;
    }
  return log;
}

static void
append_number (TksByteColumn *bytes, guint64 number, int width)
{
  while (width-- > 0)
    tks_column_append (bytes, (guint8) (number >> 8 * width));
}

static void
append_block (Log *copy, const Log *log, gsize first, gsize end)
{
  guint64 opened_ns = G_MAXUINT64;
  guint64 closed_ns = 0;
  gsize size = TKS_MARKER_BYTES;

  for (gsize i = first; i < end; i++)
    {
      opened_ns = MIN (opened_ns, log->events.at[i].time_ns);
      closed_ns = MAX (closed_ns, log->events.at[i].time_ns);
      size += log->events.at[i].length;
    }
  append_number (&copy->bytes, TKS_EVENT_BLOCK_MARKER, 2);
  append_number (&copy->bytes, opened_ns, 8);
  append_number (&copy->bytes, size, 4);
  append_number (&copy->bytes, closed_ns, 8);
  append_number (&copy->bytes, log->events.at[first].cap, 2);
  for (gsize i = first; i < end; i++)
    {
      tks_column_append (&copy->events, log->events.at[i]);
      tks_column_last (&copy->events)->start = copy->bytes.len;
      tks_byte_column_append (&copy->bytes, log->bytes.at + log->events.at[i].start,
                              log->events.at[i].length);
    }
}

/* The first @n_events, in blocks of at most @max_block events. The capabilities take turns at
 * random, and each keeps its own order. */
static Log
split_into_tiny_blocks (const Log *log, gsize n_events, int max_block, GRand *random)
{
  const RawEvent *events = log->events.at;
  g_autoptr (GArray) caps = g_array_new (FALSE, FALSE, sizeof (guint16));
  g_autofree gsize *next = g_new0 (gsize, TKS_NO_CAP + 1);
  Log copy = { .header_length = log->header_length };

  for (gsize i = n_events; i-- > 0;)
    next[events[i].cap] = i;
  for (gsize i = 0; i < n_events; i++)
    if (next[events[i].cap] == i)
      g_array_append_val (caps, events[i].cap);

  tks_byte_column_append (&copy.bytes, log->bytes.at, log->header_length);
  while (copy.events.len < n_events)
    {
      guint16 cap = g_array_index (caps, guint16, g_rand_int_range (random, 0, (int) caps->len));
      while (next[cap] < n_events && events[next[cap]].cap != cap)
        next[cap]++;

      gsize first = next[cap];
      for (int room = g_rand_int_range (random, 1, max_block + 1);
           room > 0 && next[cap] < n_events && events[next[cap]].cap == cap; room--)
        next[cap]++;
      if (next[cap] > first)
        append_block (&copy, log, first, next[cap]);
    }
  append_number (&copy.bytes, TKS_EVENT_END_OF_LOG, 2);
  return copy;
}

static TksRun *
load_plainly (const guint8 *data, gsize length)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) length,
                                                                         NULL);
  return tks_load_stream (stream, &(TksLoadOptions){ .n_threads = 1 }, NULL, NULL);
}

static TksRun *
load_awkwardly (const guint8 *data, gsize length, GRand *random)
{
  g_autoptr (GInputStream) stream = tks_trickle_stream_new (
      data, length, 1 << g_rand_int_range (random, 0, 17), g_rand_int (random));
  TksLoadOptions options = { .n_threads = (guint) g_rand_int_range (random, 2, 9),
                             .batch_bytes = (gsize) 1 << g_rand_int_range (random, 5, 16) };

  return tks_load_stream (stream, &options, NULL, NULL);
}

static void
assert_same (const TksRun *a, const TksRun *b)
{
  g_autofree char *dump_a = a != NULL ? tks_run_dump (a) : NULL;
  g_autofree char *dump_b = b != NULL ? tks_run_dump (b) : NULL;

  g_assert_true (g_strcmp0 (dump_a, dump_b) == 0);
}

static void
test_tiny_blocks (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (Log) log = read_log (name);
  g_autoptr (TksRun) expected = load_plainly (log.bytes.at, log.bytes.len);

  g_assert_cmpuint (expected->n_events, ==, log.events.len);
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_auto (Log) split = split_into_tiny_blocks (&log, log.events.len, 1 + round * round, random);
      g_autoptr (TksRun) run = load_awkwardly (split.bytes.at, split.bytes.len, random);
      assert_same (run, expected);
    }
}

static void
check_cut (const Log *log, gsize cut, GRand *random)
{
  g_autoptr (TksRun) run = load_awkwardly (log->bytes.at, cut, random);
  g_autoptr (TksRun) plain = load_plainly (log->bytes.at, cut);
  gsize counts[TKS_N_COMMON_IDS] = { 0 };
  gsize n_whole = 0;

  for (; n_whole < log->events.len
         && log->events.at[n_whole].start + log->events.at[n_whole].length <= cut;
       n_whole++)
    counts[log->events.at[n_whole].id]++;

  assert_same (run, plain);
  g_assert_true ((run != NULL) == (n_whole > 0));
  if (run == NULL)
    return;
  g_assert_cmpuint (run->n_events, ==, n_whole);
  g_assert_cmpuint (run->cost_centres.samples.len, ==, counts[TKS_EVENT_PROF_SAMPLE_COST_CENTRE]);
  g_assert_cmpuint (run->heap.censuses.len, ==, counts[TKS_EVENT_HEAP_PROF_SAMPLE_END]);
  g_assert_cmpuint (run->runtime.collections.len, ==, counts[TKS_EVENT_GC_STATS_GHC]);
  g_assert_cmpuint (run->markers.len, ==, counts[TKS_EVENT_USER_MARKER]);
  g_assert_cmpuint (run->problems.len, ==, 1);
  g_assert_cmpuint (run->problems.at[0].offset + run->problems.at[0].bytes_lost, ==, cut);
}

static void
test_cuts (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (Log) log = read_log (name);
  g_auto (Log) split = split_into_tiny_blocks (&log, log.events.len, 5, random);
  g_auto (Log) start = split_into_tiny_blocks (&log, 20, 3, random);

  for (gsize cut = 0; cut < start.bytes.len; cut += cut + 50 < start.header_length ? 37 : 1)
    check_cut (&start, cut, random);
  for (int round = 0; round < N_ROUNDS; round++)
    {
      check_cut (&log, (gsize) g_rand_int_range (random, 0, (int) log.bytes.len), random);
      check_cut (&split, (gsize) g_rand_int_range (random, 0, (int) split.bytes.len), random);
    }
}

static void
damage (Log *log, GRand *random)
{
  gsize at = (gsize) g_rand_int_range (random, (int) log->header_length,
                                       (int) log->bytes.len - 200);
  gsize length = (gsize) g_rand_int_range (random, 1, 200);
  int kind = g_rand_int_range (random, 0, 4);

  if (kind == 0)
    {
      log->bytes.len -= length;
      memmove (log->bytes.at + at, log->bytes.at + at + length, log->bytes.len - at);
    }
  for (gsize i = 0; i < length && kind > 0; i++)
    log->bytes.at[at + i] = kind == 1 ? 0 : kind == 2 ? 0xff : (guint8) g_rand_int (random);
}

static void
test_damage (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (Log) log = read_log (name);

  for (int round = 0; round < 3 * N_ROUNDS; round++)
    {
      g_auto (Log) split = split_into_tiny_blocks (&log, log.events.len, 40, random);
      gsize n_wounds = 1 + (gsize) round % 5;

      for (gsize i = 0; i < n_wounds; i++)
        damage (&split, random);

      g_autoptr (TksRun) run = load_awkwardly (split.bytes.at, split.bytes.len, random);
      g_autoptr (TksRun) plain = load_plainly (split.bytes.at, split.bytes.len);
      assert_same (run, plain);
      /* A wound of 200 bytes touches at most eight of these blocks. */
      g_assert_cmpuint (run->n_events + n_wounds * 8 * 40, >=, log.events.len);
      g_assert_cmpuint (run->n_events, <=, log.events.len + n_wounds);
    }
}

static void
test_cancelling (void)
{
  g_auto (Log) log = read_log (logs[0]);
  g_autoptr (GInputStream) stream = tks_trickle_stream_new (log.bytes.at, log.bytes.len, 1000,
                                                            SEED);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (TksProgress) progress = tks_progress_new ();
  g_autoptr (GError) error = NULL;

  tks_trickle_stream_cancel_after (TKS_TRICKLE_STREAM (stream), 10000);
  g_assert_null (
      tks_load_stream (stream, &(TksLoadOptions){ .progress = progress }, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (progress->bytes_done, >=, 10000);
  g_assert_cmpuint (progress->bytes_done, <=, 11000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *blocks_path = g_strconcat ("/loader/tiny-blocks/", logs[i], NULL);
      g_autofree char *cuts_path = g_strconcat ("/loader/cuts/", logs[i], NULL);
      g_autofree char *damage_path = g_strconcat ("/loader/damage/", logs[i], NULL);

      g_test_add_data_func (blocks_path, logs[i], test_tiny_blocks);
      g_test_add_data_func (cuts_path, logs[i], test_cuts);
      g_test_add_data_func (damage_path, logs[i], test_damage);
    }
  g_test_add_func ("/loader/cancelling", test_cancelling);
  return g_test_run ();
}
