/* An analysis that goes on from the update before gives what one that starts afresh does. */
#include "analysis/events/tks-event-list.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-regroup.h"
#include "analysis/heap/tks-series.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-activity.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/time/tks-functions.h"
#include "analysis/time/tks-time-tree.h"
#include "support/tks-growing-log.h"
#include "support/tks-run-dump.h"
#include "support/tks-test-logs.h"

#define SEED 20261226
#define N_UPDATES 40

static const char *const logs[] = { "ledger-leaky-hc", "ledger-leaky-hb", "crawler-n2", "hi-9.10.2",
                                    "minml-time-json" };

/* Every number of some answers. */
typedef TKS_COLUMN (double) Figures;

static void
note (Figures *figures, guint64 amount)
{
  tks_column_append (figures, (double) amount);
}

/* Takes over @table. */
static void
note_table (Figures *figures, TksTable *table)
{
  for (gsize i = 0; i < table->cells.len; i++)
    {
      TksCellType type = table->columns.at[i % table->columns.len].type;
      TksCell cell = table->cells.at[i];

      if (type == TKS_CELL_TEXT)
        note (figures, cell.text != NULL ? g_str_hash (cell.text) : 0);
      else if (type == TKS_CELL_SPARKLINE)
        for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
          note (figures, cell.sparkline->heights[point]);
      else if (type == TKS_CELL_SHARE || type == TKS_CELL_RATIO || type == TKS_CELL_GROWTH
               || type == TKS_CELL_BYTE_SECONDS)
        tks_column_append (figures, cell.real);
      else
        note (figures, cell.amount);
    }
  tks_table_unref (table);
}

static void
note_track (Figures *figures, const TksTrack *track)
{
  for (TksTrackReader reader = tks_track_read (track); !reader.is_done;
       tks_track_reader_next (&reader))
    {
      note (figures, reader.stretch.start_ns);
      note (figures, reader.stretch.end_ns);
      note (figures,
            reader.stretch.subject << 8 | reader.stretch.detail << 3 | reader.stretch.state);
    }
  note (figures, track->len);
}

static void
note_schedule (Figures *figures, const TksSchedule *schedule, TksSpan range)
{
  note_table (figures, tks_pause_table_new (schedule, range));
  note_table (figures, tks_thread_table_new (schedule, range));
  note_table (figures, tks_span_table_new (schedule, range));
  for (gsize i = 0; i < schedule->threads.by_id.len; i++)
    note_track (figures, &schedule->threads.by_id.at[i].track);
  for (gsize i = 0; i < schedule->user_spans->names.len; i++)
    note_track (figures, &schedule->user_spans->names.at[i].track);
}

static void
note_heap (Figures *figures, TksRun *run, TksGroups *groups, TksSpan range)
{
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, groups, range);
  g_autoptr (TksSeries) series = tks_series_new (stats,
                                                 &(TksBandOptions){ 3, TKS_BANDS_BY_GROWTH });

  note_table (figures, tks_heap_table_new (stats, TRUE));
  note_table (figures, tks_suspect_table_new (stats));
  for (gsize i = 0; i < series->n_points * series->bands.len; i++)
    note (figures, series->values[i]);
}

static void
note_events (Figures *figures, TksRun *run, TksSpan range, const TksEventFilter *filter)
{
  g_autoptr (TksEventList) list = tks_event_list_new (run, range, filter, NULL, NULL);

  note (figures, tks_event_list_count (list));
  for (guint third = 0; third < 3; third++)
    note_table (figures,
                tks_event_list_read (list, tks_event_list_count (list) * third / 3, 5, NULL));
}

/* The question changes now and then, as when someone selects a range or types a filter. */
static void
note_run (Figures *figures, TksRun *run, guint64 duration_ns, guint update)
{
  TksQuery query = { update / 8 % 2 ? (TksSpan){ duration_ns / 10, duration_ns / 2 }
                                    : TKS_WHOLE_RUN };
  g_auto (TksEventFilter) filter = { update / 12 % 2 ? g_strsplit ("*GC*,*SAMPLE*", ",", -1)
                                                     : NULL };
  g_autoptr (TksTree) tree = tks_time_tree_new (run, &query);
  g_autoptr (TksSchedule) schedule = tks_schedule_new (run, TRUE);
  g_autoptr (TksGroups) regrouped = tks_run_regroup (
      run, TKS_REGROUP_MODULE, update < 20 ? NULL : (GStrv) (const char *[]){ "M*", "L*", NULL },
      &(TksOwnership){ 0 });
  g_autofree TksActivity *activity = tks_activity_new (run);

  note_table (figures, tks_function_table_new (tree, TKS_GROUP_BY_FUNCTION, NULL));
  note_table (figures, tks_ticky_table_new (run, query.range));
  note_schedule (figures, schedule, query.range);
  note_events (figures, run, query.range, &filter);
  if (run->heap.censuses.len > 0)
    {
      note_heap (figures, run, NULL, query.range);
      note_heap (figures, run, regrouped, query.range);
    }
  for (int slice = 0; slice < TKS_ACTIVITY_SLICES; slice++)
    tks_column_append (figures,
                       (double) (activity->running[slice] - 2 * activity->collecting[slice]));
}

/* Sums in another order round differently. */
static void
assert_same_figures (Figures *a, Figures *b, double tolerance)
{
  g_assert_cmpuint (a->len, ==, b->len);
  for (gsize i = 0; i < a->len && i < b->len; i++)
    if (a->at[i] != b->at[i] && !(isnan (a->at[i]) && isnan (b->at[i])))
      g_assert_cmpfloat (fabs (a->at[i] - b->at[i]), <, tolerance * MAX (fabs (a->at[i]), 1));
  tks_column_clear (a);
  tks_column_clear (b);
}

static void
shelve_runs (TksRuntime *runtime)
{
  tks_column_foreach (cap, &runtime->caps)
    tks_tracks_shelve_now (
        &(TksTrackList){ (TksTrack *[]){ &cap->threads.runs, &cap->threads.wakeups }, 2 },
        runtime->shelf);
}

static void
check_updates (const TksTestLog *log, guint64 duration_ns, int n_parts, gboolean settles)
{
  g_auto (TksGrowingLog) growing;
  guint update = 0;

  tks_growing_log_init (&growing, log->bytes.at, log->bytes.len);
  for (; tks_growing_log_extend (&growing, n_parts); update++)
    {
      g_autoptr (TksRun) run = tks_growing_log_preview (
          &growing,
          settles ? growing.join.run->last_ns - tks_join_find_settled_time (&growing.join) : 0);
      Figures continued = { 0 };
      Figures afresh = { 0 };

      note_run (&continued, run, duration_ns, update);
      tks_run_forget_entries (run);
      note_run (&afresh, run, duration_ns, update);
      assert_same_figures (&continued, &afresh, 1e-9);
      if (update % 3 == 1)
        shelve_runs (&growing.join.run->runtime);
    }
  g_assert_cmpuint (update, >, 5);
}

static void
test_log (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (TksTestLog) whole = tks_test_log_read (name);
  g_autoptr (TksRun) run = tks_test_load (whole.bytes.at, whole.bytes.len);
  g_auto (TksTestLog) flushed = tks_test_log_flush (&whole, run->last_ns / N_UPDATES);
  g_auto (TksTestLog) late = tks_test_log_split (&whole, whole.events.len, 30, random);

  check_updates (&flushed, run->last_ns, 2, TRUE);
  check_updates (&flushed, run->last_ns, 2, FALSE);
  check_updates (&late, run->last_ns, 1 + (int) whole.events.len / 15 / N_UPDATES, FALSE);
}

/* The bytes that were counted are then overwritten, which a second reading would report. */
static void
test_events_are_read_once (void)
{
  g_auto (TksTestLog) whole = tks_test_log_read ("crawler-n2");
  g_auto (TksTestLog) log = tks_test_log_flush (&whole, 1000000);
  g_auto (TksGrowingLog) growing;

  tks_growing_log_init (&growing, log.bytes.at, log.bytes.len);
  while (tks_growing_log_extend (&growing, 5))
    {
      g_autoptr (TksRun) run = tks_growing_log_preview (&growing, 0);
      g_autoptr (TksEventList) list = tks_event_list_new (run, TKS_WHOLE_RUN,
                                                          &(TksEventFilter){ 0 }, NULL, NULL);
      g_autofree guint8 *zeros = g_malloc0 (growing.splitter.offset);
      TksStore **spool = &growing.join.run->events.store;

      g_assert_nonnull (list);
      g_assert_cmpuint (tks_event_list_count (list), ==, run->n_events);
      tks_store_unref (*spool);
      *spool = tks_store_new_spool ();
      tks_store_append (*spool, zeros, growing.splitter.offset);
    }
}

static TksRun *
new_live_run (TksRun *origin)
{
  TksRun *run = tks_run_new (TKS_FORMAT_EVENTLOG);

  if (origin->cache == NULL)
    origin->cache = tks_cache_new ();

  run->cache = tks_cache_ref (origin->cache);
  return run;
}

/* Threads stop each other's spans and leave some open, and collections are heard of late. An older
 * schedule is read only after the newer one has closed its spans. */
static void
test_spans (void)
{
  static const char *const texts[] = { "START a", "STOP a", "START b", "STOP b", "other" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int trial = 0; trial < 200; trial++)
    {
      g_autoptr (TksRun) origin = tks_run_new (TKS_FORMAT_EVENTLOG);
      g_autoptr (TksSchedule) older = NULL;
      Figures afresh = { 0 };

      for (int update = 0; update < 12; update++)
        {
          g_autoptr (TksRun) run = new_live_run (origin);
          Figures continued = { 0 };

          for (int i = g_rand_int_range (random, 0, 5); i > 0; i--)
            tks_column_append (&origin->messages,
                               (TksMarker){ origin->last_ns += g_rand_int (random) % 3,
                                            texts[g_rand_int (random) % G_N_ELEMENTS (texts)],
                                            g_rand_int (random) % (1 + (guint) trial % 4) });
          tks_column_copy (&run->messages, &origin->messages);
          for (guint64 end_ns = 5; end_ns + 3 < origin->last_ns; end_ns += 5)
            tks_column_append (&run->runtime.collections,
                               (TksCollection){ end_ns - 2, end_ns, end_ns - 2 });
          run->last_ns = origin->last_ns;

          TksSchedule *newer = tks_schedule_new (run, FALSE);
          if (older != NULL)
            {
              note_schedule (&continued, older, TKS_WHOLE_RUN);
              assert_same_figures (&continued, &afresh, 0);
              tks_schedule_unref (older);
            }
          older = newer;
          tks_run_forget_entries (run);

          g_autoptr (TksSchedule) schedule = tks_schedule_new (run, FALSE);
          note_schedule (&afresh, schedule, TKS_WHOLE_RUN);
        }
      tks_column_clear (&afresh);
    }
}

/* So many keys are open at once that each is forgotten when it stops. Then all are used again. */
static void
test_numbered_spans (void)
{
  enum
  {
    N_KEYS = 3000
  };
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);

  for (guint phase = 0; phase < 4; phase++)
    for (guint key = 0; key < N_KEYS; key++)
      tks_column_append (&run->messages,
                         (TksMarker){ run->last_ns++,
                                      tks_strings_printf (run->strings, "%s %u request",
                                                          phase % 2 ? "STOP" : "START", key),
                                      phase == 3 && key % 2 ? 9 : key % 7 });

  const TksUserSpans *spans = tks_run_get_user_spans (run);
  g_assert_cmpuint (spans->names.len, ==, 1);
  g_assert_cmpuint (spans->spans.len, ==, 2UL * N_KEYS);
  for (gsize i = 0; i < spans->spans.len; i++)
    {
      TksUserSpan span = tks_user_spans_get (spans, i);

      g_assert_true (span.is_closed);
      g_assert_cmpuint (span.end_ns - span.start_ns, ==, N_KEYS);
    }
}

/* Strings and locations of few ids, which are defined late and again; pieces that fit one dialect,
 * both or neither; and some out of order. */
static void
add_stack_message (TksStackMessages *messages, GRand *random, guint64 time_ns)
{
  guint8 id = (guint8) g_rand_int_range (random, 1, 4);
  guint8 other = (guint8) g_rand_int_range (random, 1, 4);
  guint8 tag = (guint8) g_rand_int_range (random, TKS_ENTRY_INFO_TABLE, TKS_ENTRY_PLACED + 1);
  guint8 string[] = { 0xff, 0xcc, [9] = id, [11] = 1, (guint8) ('a' + time_ns % 26) };
  guint8 location[34] = { 0xff, 0xcd, [9] = id, [13] = (guint8) time_ns, [25] = other, [33] = id };
  guint8 piece[38] = { 0xff,
                       other == 1 ? 0xcb : 0xca,
                       [9] = id,
                       [11] = 2,
                       TKS_ENTRY_ANNOTATION,
                       [20] = other,
                       tag,
                       [29] = id,
                       [37] = other };
  guint choice = g_rand_int (random) % 40;
  TksEvent event = { time_ns - (g_rand_int (random) % 30 == 0 ? 50 : 0), choice < 8    ? string
                                                                         : choice < 10 ? location
                                                                                       : piece };

  event.length = choice < 8     ? sizeof string
                 : choice == 8  ? 26
                 : choice == 9  ? 34
                 : choice == 10 ? 38
                                : 30;
  tks_stack_messages_add (messages, &event, 0);
}

static void
note_stacks (Figures *figures, TksRun *run, TksStrings *strings, TksStackMessages *messages)
{
  tks_import_stacks (run, strings, messages, &(TksInfoTables){ 0 });

  g_autoptr (TksTree) tree = tks_time_tree_new (run, &(TksQuery){ TKS_WHOLE_RUN, TKS_TREE_STACKS });
  note_table (figures, tks_function_table_new (tree, TKS_GROUP_BY_FUNCTION, NULL));
  note (figures, run->stack_facts.dialect);
  note (figures, run->profiles[TKS_PROFILE_STACKS].spacing_ns);
  note (figures, run->stack_facts.n_skipped);
}

static void
test_stack_messages (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int trial = 0; trial < 100; trial++)
    {
      g_autoptr (TksRun) origin = tks_run_new (TKS_FORMAT_EVENTLOG);
      TksStackMessages messages = { 0 };

      for (guint64 time_ns = 100; time_ns < 600;)
        {
          g_autoptr (TksRun) live = new_live_run (origin);
          g_autoptr (TksRun) whole = tks_run_new (TKS_FORMAT_EVENTLOG);
          Figures continued = { 0 };
          Figures afresh = { 0 };

          for (int i = g_rand_int_range (random, 0, 6); i > 0; i--)
            add_stack_message (&messages, random, time_ns += g_rand_int (random) % 10);
          note_stacks (&continued, live, origin->strings, &messages);
          note_stacks (&afresh, whole, origin->strings, &messages);
          assert_same_figures (&continued, &afresh, 0);
          tks_assert_same_run (live, whole);
        }
      tks_stack_messages_clear (&messages);
    }
}

/* One bucket in a thousand gains a megabyte at each census, and is freed at the last. */
static void
test_suspects_of_a_large_run (void)
{
  g_autoptr (TksRun) origin = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksCensusBuilder builder = { &origin->heap };
  guint n_deferred = 0;

  while (origin->heap.buckets.len < 1000)
    tks_heap_add_bucket (&origin->heap, "bucket", TKS_NONE);
  for (guint64 census = 0; census <= 200; census++)
    {
      g_autoptr (TksRun) run = new_live_run (origin);

      tks_census_builder_open (&builder, census);
      for (guint32 bucket = 0; bucket < 1000; bucket++)
        tks_census_builder_add (&builder, bucket, bucket == 7 && census < 200 ? census << 20 : 8);
      tks_census_builder_close (&builder);
      tks_column_borrow (&run->heap.buckets, &origin->heap.buckets);
      tks_column_borrow (&run->heap.censuses, &origin->heap.censuses);
      tks_column_borrow (&run->heap.entry_buckets, &origin->heap.entry_buckets);
      tks_column_borrow (&run->heap.entry_bytes, &origin->heap.entry_bytes);

      g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, TKS_WHOLE_RUN);
      if (census >= 100)
        {
          gsize last = stats->leak.suspects[0].censuses.end - 1;

          g_assert_cmpuint (stats->leak.n_suspects, ==, 1);
          g_assert_cmpuint (stats->leak.suspects[0].bucket, ==, 7);
          g_assert_cmpuint (last, >=, census - census / 39 - census / 48 - 1);
          n_deferred += last < census;
        }
    }
  g_assert_cmpuint (n_deferred, >, 50);
  tks_census_builder_finish (&builder);
}

/* Choosing modules can leave a census empty, which still takes its place in a sparkline. */
static void
test_empty_census (void)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksCensusBuilder builder = { &run->heap };

  run->cache = tks_cache_new ();
  tks_heap_add_bucket (&run->heap, "bucket", TKS_NONE);
  for (guint64 census = 0; census < 3; census++)
    {
      tks_census_builder_open (&builder, census);
      if (census < 2)
        tks_census_builder_add (&builder, 0, 8);
      tks_census_builder_close (&builder);

      g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, TKS_WHOLE_RUN);
      g_autoptr (TksTable) table = tks_heap_table_new (stats, TRUE);
      const TksSparkline *line = tks_table_get (table, 0, 1).sparkline;
      g_assert_cmpuint (line->heights[census > 0 ? TKS_SPARKLINE_POINTS - 1 : 0], ==,
                        census < 2 ? TKS_SPARKLINE_TOP : 0);
    }
  tks_census_builder_finish (&builder);
}

/* A cost centre turns out to be the collector's after its samples were counted. */
static void
test_late_definition (void)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksProfile *profile = run->cost_centres;
  guint32 frame = tks_profile_add_frame (profile, tks_frame_for_undefined (run->strings, 1));
  guint32 node = tks_stacks_child (&profile->stacks, TKS_ROOT, frame);

  profile->cache = tks_cache_new ();
  while (run->last_ns < 100000)
    tks_column_append (&profile->samples, (TksSample){ ++run->last_ns, node });

  g_autofree TksActivity *before = tks_activity_new (run);
  profile->frames.at[frame] = tks_frame_for_cost_centre ("GC", "GC", "<built-in>");

  g_autofree TksActivity *after = tks_activity_new (run);
  for (int slice = 0; slice < TKS_ACTIVITY_SLICES; slice++)
    g_assert_true (before->running[slice] == 1 && after->collecting[slice] == 1);
}

static void
test_entry (void)
{
  static const TksCacheEntryKind kind = { sizeof (TksCacheEntry) };
  static const struct
  {
    const char *premises;
    guint64 times[6];
    TksRows rows;
    gsize first_fresh;
  } steps[] = {
    { "a", { 1, 3, 5 }, { 0, 3 }, 0 },
    { "a", { 1, 3, 5, 5 }, { 0, 4 }, 3 },        /* A new row may tie with the last. */
    { "ab", { 1, 3, 5, 5, 7 }, { 0, 5 }, 4 },    /* Premises may grow, */
    { "ac", { 1, 3, 5, 5, 7 }, { 0, 5 }, 0 },    /* but not change. */
    { "ac", { 1, 3, 5, 5, 7 }, { 0, 5 }, 5 },    /* Nothing is new. */
    { "ac", { 1, 2, 3, 5, 5, 7 }, { 0, 6 }, 0 }, /* A late row. */
    { "ac", { 1, 2, 3, 5, 5, 7 }, { 0, 4 }, 0 }, /* A shorter range. */
    { "ac", { 1, 2, 3, 5, 5, 7 }, { 1, 6 }, 1 }, /* Another start. */
  };
  TksCache *cache = tks_cache_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      TksCacheEntry *entry = tks_cache_take (cache, &kind, steps[i].premises,
                                             strlen (steps[i].premises));
      TksRows fresh = tks_cache_entry_advance_over (entry, steps[i].times, steps[i].rows.end,
                                                    sizeof (guint64), steps[i].rows);

      g_assert_cmpuint (fresh.first, ==, steps[i].first_fresh);
      g_assert_cmpuint (fresh.end, ==, steps[i].rows.end);
      tks_cache_put_back (entry);
    }
  tks_cache_unref (cache);
}

static void
test_ranking (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  TksRanking ranking = { 0 };

  while (ranking.amounts.len < 3000)
    {
      for (int i = g_rand_int_range (random, 1, 20); i > 0; i--)
        tks_column_append (&ranking.amounts, G_MAXUINT64 >> g_rand_int_range (random, 0, 64));

      gsize rank = (gsize) g_rand_int_range (random, 0, (int) ranking.amounts.len);
      guint64 amount = tks_ranking_get (&ranking, rank);
      gsize n_smaller = 0;
      gsize n_equal = 0;

      for (gsize i = 0; i < ranking.amounts.len; i++)
        {
          n_smaller += ranking.amounts.at[i] < amount;
          n_equal += ranking.amounts.at[i] == amount;
        }
      g_assert_cmpuint (n_smaller, <=, rank);
      g_assert_cmpuint (n_smaller + n_equal, >, rank);
      g_assert_cmpuint (ranking.run_starts.len, <=, 12);
    }
  tks_ranking_clear (&ranking);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growth/entry", test_entry);
  g_test_add_func ("/growth/ranking", test_ranking);
  g_test_add_func ("/growth/events-are-read-once", test_events_are_read_once);
  g_test_add_func ("/growth/spans", test_spans);
  g_test_add_func ("/growth/numbered-spans", test_numbered_spans);
  g_test_add_func ("/growth/stack-messages", test_stack_messages);
  g_test_add_func ("/growth/late-definition", test_late_definition);
  g_test_add_func ("/growth/empty-census", test_empty_census);
  g_test_add_func ("/growth/suspects", test_suspects_of_a_large_run);
  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *path = g_strconcat ("/growth/log/", logs[i], NULL);
      g_test_add_data_func (path, logs[i], test_log);
    }
  return g_test_run ();
}
