#include "support/tks-test-logs.h"

#include "import/tks-loader.h"
#include "support/tks-run-dump.h"

void
tks_test_log_clear (TksTestLog *self)
{
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->events);
}

TksTestLog
tks_test_log_read (const char *name)
{
  g_autofree char *file_name = g_strconcat (name, ".eventlog", NULL);
  g_autofree char *contents = NULL;
  g_autoptr (TksEventTypes) types = NULL;
  TksTestLog log = { 0 };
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
        tks_column_append (&log.events,
                           (TksRawEvent){ event.time_ns, at, end - at, event.id, cap });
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
append_block (TksTestLog *copy, const TksTestLog *log, gsize first, gsize end)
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

TksTestLog
tks_test_log_split (const TksTestLog *log, gsize n_events, int max_block, GRand *random)
{
  const TksRawEvent *events = log->events.at;
  g_autoptr (GArray) caps = g_array_new (FALSE, FALSE, sizeof (guint16));
  g_autofree gsize *next = g_new0 (gsize, TKS_NO_CAP + 1);
  TksTestLog copy = { .header_length = log->header_length };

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

TksTestLog
tks_test_log_flush (const TksTestLog *log, guint64 period_ns)
{
  TksTestLog by_period = { log->bytes };
  TksTestLog copy = { .header_length = log->header_length };
  g_autofree guint64 *latest_ns = g_new0 (guint64, TKS_NO_CAP + 1);

  /* The sort is stable, so each capability keeps its order. */
  for (gsize i = 0; i < log->events.len; i++)
    {
      TksRawEvent event = log->events.at[i];

      latest_ns[event.cap] = MAX (latest_ns[event.cap], event.time_ns);
      event.time_ns = (latest_ns[event.cap] / period_ns) << 16 | event.cap;
      tks_column_append (&by_period.events, event);
    }
  tks_column_sort_by_time (&by_period.events);

  TksRawEvent *events = by_period.events.at;
  tks_byte_column_append (&copy.bytes, log->bytes.at, log->header_length);
  for (gsize first = 0, end = 0; first < by_period.events.len; first = end)
    {
      for (guint64 key = events[first].time_ns;
           end < by_period.events.len && events[end].time_ns == key; end++)
        events[end].time_ns = tks_read_u64 (log->bytes.at + events[end].start + 2);
      append_block (&copy, &by_period, first, end);
    }
  append_number (&copy.bytes, TKS_EVENT_END_OF_LOG, 2);
  tks_column_clear (&by_period.events);
  return copy;
}

TksRun *
tks_test_load (const guint8 *data, gsize length)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) length,
                                                                         NULL);
  return tks_load_stream (stream, &(TksLoadOptions){ .n_threads = 1 }, NULL, NULL);
}

void
tks_assert_same_run (const TksRun *a, const TksRun *b)
{
  g_autofree char *dump_a = a != NULL ? tks_run_dump (a) : NULL;
  g_autofree char *dump_b = b != NULL ? tks_run_dump (b) : NULL;

  g_assert_true (g_strcmp0 (dump_a, dump_b) == 0);
}
