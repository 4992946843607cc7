/* However a log is cut, split into blocks, fed and shared among threads, it loads the same. */
#include "import/tks-loader.h"
#include "support/tks-test-logs.h"
#include "support/tks-trickle-stream.h"

#define SEED 20261225
#define N_ROUNDS 12

static const char *const logs[] = { "ledger-leaky-hc", "ledger-leaky-hb", "crawler-n2",
                                    "hi-9.10.2" };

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
test_tiny_blocks (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (TksTestLog) log = tks_test_log_read (name);
  g_autoptr (TksRun) expected = tks_test_load (log.bytes.at, log.bytes.len);

  g_assert_cmpuint (expected->n_events, ==, log.events.len);
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_auto (TksTestLog) split = tks_test_log_split (&log, log.events.len, 1 + round * round,
                                                      random);
      g_autoptr (TksRun) run = load_awkwardly (split.bytes.at, split.bytes.len, random);
      tks_assert_same_run (run, expected);
    }
}

static void
check_cut (const TksTestLog *log, gsize cut, GRand *random)
{
  g_autoptr (TksRun) run = load_awkwardly (log->bytes.at, cut, random);
  g_autoptr (TksRun) plain = tks_test_load (log->bytes.at, cut);
  gsize counts[TKS_N_COMMON_IDS] = { 0 };
  gsize n_whole = 0;

  for (; n_whole < log->events.len
         && log->events.at[n_whole].start + log->events.at[n_whole].length <= cut;
       n_whole++)
    counts[log->events.at[n_whole].id]++;

  tks_assert_same_run (run, plain);
  g_assert_true ((run != NULL) == (n_whole > 0));
  if (run == NULL)
    return;
  g_assert_cmpuint (run->n_events, ==, n_whole);
  g_assert_cmpuint (run->cost_centres->samples.len, ==, counts[TKS_EVENT_PROF_SAMPLE_COST_CENTRE]);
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
  g_auto (TksTestLog) log = tks_test_log_read (name);
  g_auto (TksTestLog) split = tks_test_log_split (&log, log.events.len, 5, random);
  g_auto (TksTestLog) start = tks_test_log_split (&log, 20, 3, random);

  for (gsize cut = 0; cut < start.bytes.len; cut += cut + 50 < start.header_length ? 37 : 1)
    check_cut (&start, cut, random);
  for (int round = 0; round < N_ROUNDS; round++)
    {
      check_cut (&log, (gsize) g_rand_int_range (random, 0, (int) log.bytes.len), random);
      check_cut (&split, (gsize) g_rand_int_range (random, 0, (int) split.bytes.len), random);
    }
}

static void
damage (TksTestLog *log, GRand *random)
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
  g_auto (TksTestLog) log = tks_test_log_read (name);

  for (int round = 0; round < 3 * N_ROUNDS; round++)
    {
      g_auto (TksTestLog) split = tks_test_log_split (&log, log.events.len, 40, random);
      gsize n_wounds = 1 + (gsize) round % 5;

      for (gsize i = 0; i < n_wounds; i++)
        damage (&split, random);

      g_autoptr (TksRun) run = load_awkwardly (split.bytes.at, split.bytes.len, random);
      g_autoptr (TksRun) plain = tks_test_load (split.bytes.at, split.bytes.len);
      tks_assert_same_run (run, plain);
      /* A wound of 200 bytes touches at most eight of these blocks. */
      g_assert_cmpuint (run->n_events + n_wounds * 8 * 40, >=, log.events.len);
      g_assert_cmpuint (run->n_events, <=, log.events.len + n_wounds);
    }
}

static void
test_cancelling (void)
{
  g_auto (TksTestLog) log = tks_test_log_read (logs[0]);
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
