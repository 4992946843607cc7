#include "analysis/runtime/tks-runtime-tables.h"

#include "analysis/runtime/tks-gc-figures.h"
#include "analysis/runtime/tks-gc-report.h"

#include "analysis/findings/tks-advice.h"
#include "base/tks-pipeline.h"

#include <glib/gi18n.h>

static TksTable *
new_table (const TksSchedule *schedule, const TksTableColumn *columns, gsize n_columns,
           const char *order)
{
  TksTable *table = tks_table_new (schedule->run, columns, n_columns);

  if (order != NULL)
    tks_table_set_order (table, order);
  return table;
}

TksTable *
tks_pause_table_new (const TksSchedule *schedule, TksSpan range)
{
  const TksRuntime *runtime = &schedule->run->runtime;
  gboolean has_others = runtime->caps.len > 1;
  const TksTableColumn columns[] = {
    { "time_ns", _ ("At"), TKS_CELL_INSTANT },
    { "duration_ns", _ ("Collecting"), TKS_CELL_DURATION },
    /* Translators: how long a collection waited for the capabilities to stop. */
    { "wait_ns", has_others ? _ ("Wait Before") : NULL, TKS_CELL_DURATION },
    { "generation", _ ("Generation"), TKS_CELL_ID },
    { "copied_bytes", _ ("Copied"), TKS_CELL_BYTES },
    /* Translators: the capability that was the last to stop. */
    { "last_capability", has_others ? _ ("Last Cap") : NULL, TKS_CELL_ID },
    { "last_thread", _ ("Last Thread"), TKS_CELL_ID },
    { "last_thread_label", _ ("Label"), TKS_CELL_TEXT },
  };
  TksTable *table = new_table (schedule, columns, G_N_ELEMENTS (columns), "duration_ns");
  TksSpan covered = tks_run_cover (schedule->run, range);
  TksRows rows = tks_collections_touching (runtime, covered);

  tks_table_reserve (table, rows.end - rows.first);
  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];
      const TksStopper *stopper = &schedule->stoppers[i];
      gboolean has_statistics = collection->generation != TKS_UNKNOWN_GENERATION;

      tks_table_add_row (
          table, (guint32) i,
          (TksCell[]){
              TKS_AMOUNT (collection->start_ns),
              TKS_AMOUNT (tks_span_overlap (tks_collection_get_span (collection), covered)),
              TKS_AMOUNT (collection->start_ns - collection->requested_ns),
              TKS_AMOUNT (has_statistics ? collection->generation : TKS_UNKNOWN),
              TKS_AMOUNT (has_statistics ? collection->copied_bytes : TKS_UNKNOWN),
              TKS_AMOUNT (stopper->cap),
              tks_cell_unless_zero (stopper->thread),
              TKS_TEXT (tks_runtime_get_thread_label (runtime, stopper->thread)),
          });
    }
  return table;
}

TksTable *
tks_thread_table_new (const TksSchedule *schedule, TksSpan range)
{
  enum
  {
    FIRST_STATE = 2
  };
  static const char *const keys[TKS_N_THREAD_STATES] = {
    "running_ns", "ready_ns",      "foreign_ns", "mvar_ns",
    "stm_ns",     "black_hole_ns", "io_ns",      "other_blocked_ns",
  };
  TksTableColumn columns[FIRST_STATE + TKS_N_THREAD_STATES] = {
    { "id", _ ("Thread"), TKS_CELL_ID },
    { "label", _ ("Label"), TKS_CELL_TEXT },
  };

  const TksRun *run = schedule->run;
  TksSpan covered = tks_run_cover (run, range);
  TksThreadTimes times = schedule->has_histories
                             ? tks_thread_histories_measure (&schedule->threads, covered)
                             : tks_runtime_measure_threads (&run->runtime, run->last_ns, covered);

  for (guint state = 0; state < TKS_N_THREAD_STATES; state++)
    columns[FIRST_STATE + state] = (TksTableColumn){
      keys[state], times.has_state[state] ? tks_thread_state_get_title (state) : NULL,
      TKS_CELL_DURATION
    };

  TksTable *table = new_table (schedule, columns, G_N_ELEMENTS (columns), "running_ns");
  tks_table_reserve (table, times.threads.len);
  for (guint32 i = 0; i < times.threads.len; i++)
    {
      const TksThreadTime *thread = &times.threads.at[i];
      TksCell cells[G_N_ELEMENTS (columns)] = {
        TKS_AMOUNT (thread->id),
        TKS_TEXT (tks_runtime_get_thread_label (&run->runtime, (guint32) thread->id)),
      };
      gboolean is_listed = tks_span_is_whole (range) && !run->is_slice;

      for (guint state = 0; state < TKS_N_THREAD_STATES; state++)
        {
          cells[FIRST_STATE + state] = TKS_AMOUNT (thread->totals[state]);
          is_listed |= thread->totals[state] > 0;
        }
      if (is_listed)
        tks_table_add_row (table, i, cells);
    }
  tks_column_clear (&times.threads);
  return table;
}

TksTable *
tks_capability_table_new (const TksSchedule *schedule, TksSpan range)
{
  const TksRuntime *runtime = &schedule->run->runtime;
  gboolean has_flushes = FALSE;

  for (gsize i = 0; i < runtime->flushes.len; i++)
    has_flushes |= runtime->flushes.at[i].stops_thread;

  const TksTableColumn columns[] = {
    { "capability", _ ("Capability"), TKS_CELL_ID },
    { "running_share", _ ("Busy"), TKS_CELL_SHARE },
    { "running_ns", _ ("Running"), TKS_CELL_DURATION },
    { "gc_working_ns", _ ("GC Working"), TKS_CELL_DURATION },
    { "gc_waiting_ns", _ ("GC Waiting"), TKS_CELL_DURATION },
    { "flush_ns", has_flushes ? _ ("Writing the Log") : NULL, TKS_CELL_DURATION },
    { "idle_ns", _ ("Idle"), TKS_CELL_DURATION },
  };
  TksTable *table = new_table (schedule, columns, G_N_ELEMENTS (columns), NULL);
  TksSpan covered = tks_run_cover (schedule->run, range);
  guint64 length_ns = tks_run_get_elapsed (schedule->run, range);
  gboolean has_runs = tks_runtime_has_runs (runtime);

  table->is_whole = TRUE;
  for (guint32 i = 0; i < runtime->caps.len; i++)
    {
      guint64 running[TKS_MAX_STATES];
      guint64 gc[TKS_MAX_STATES];

      tks_track_measure (&runtime->caps.at[i].threads.runs, covered, running);
      tks_track_measure (&runtime->caps.at[i].gc, covered, gc);

      guint64 flush_ns = tks_measure_flushes (runtime, (guint16) i, covered);
      guint64 used_ns = running[0] + flush_ns + gc[TKS_GC_WORKING] + gc[TKS_GC_WAITING];
      tks_table_add_row (
          table, i,
          (TksCell[]){
              TKS_AMOUNT (i),
              TKS_REAL (tks_share_of (running[0], has_runs ? length_ns : 0)),
              TKS_AMOUNT (has_runs ? running[0] : TKS_UNKNOWN),
              TKS_AMOUNT (tks_runtime_has_gc (runtime) ? gc[TKS_GC_WORKING] : TKS_UNKNOWN),
              TKS_AMOUNT (tks_runtime_has_gc (runtime) ? gc[TKS_GC_WAITING] : TKS_UNKNOWN),
              TKS_AMOUNT (has_runs ? flush_ns : TKS_UNKNOWN),
              TKS_AMOUNT (has_runs ? length_ns - MIN (used_ns, length_ns) : TKS_UNKNOWN),
          });
    }
  return table;
}

TksTable *
tks_spark_table_new (const TksSchedule *schedule, TksSpan range)
{
  const TksTableColumn columns[] = {
    { "capability", _ ("Capability"), TKS_CELL_ID },
    { "total", _ ("Total"), TKS_CELL_COUNT },
    { "converted", _ ("Converted"), TKS_CELL_COUNT },
    { "overflowed", _ ("Overflowed"), TKS_CELL_COUNT },
    { "dud", _ ("Dud"), TKS_CELL_COUNT },
    { "gcd", _ ("Garbage-collected"), TKS_CELL_COUNT },
    { "fizzled", _ ("Fizzled"), TKS_CELL_COUNT },
  };
  const TksRuntime *runtime = &schedule->run->runtime;
  TksTable *table = new_table (schedule, columns, G_N_ELEMENTS (columns), NULL);

  table->is_whole = TRUE;
  for (guint32 i = 0; i < runtime->caps.len; i++)
    {
      guint64 counts[TKS_N_SPARK_COUNTERS] = { 0 };

      if (tks_capability_add_sparks (schedule->run, i, range, counts))
        tks_table_add_row (table, i,
                           (TksCell[]){
                               TKS_AMOUNT (i),
                               TKS_AMOUNT (tks_sparks_total (counts)),
                               TKS_AMOUNT (counts[TKS_SPARKS_CONVERTED]),
                               TKS_AMOUNT (counts[TKS_SPARKS_OVERFLOWED]),
                               TKS_AMOUNT (counts[TKS_SPARKS_DUD]),
                               TKS_AMOUNT (counts[TKS_SPARKS_GCD]),
                               TKS_AMOUNT (counts[TKS_SPARKS_FIZZLED]),
                           });
    }
  return table;
}

TksAmountColumn
tks_pause_durations (const TksRun *run, TksSpan range)
{
  TksSpan covered = tks_run_cover (run, range);
  TksRows rows = tks_collections_touching (&run->runtime, covered);
  TksAmountColumn durations = { 0 };

  for (gsize i = rows.first; i < rows.end; i++)
    tks_column_append (
        &durations,
        tks_span_overlap (tks_collection_get_span (&run->runtime.collections.at[i]), covered));
  return durations;
}

static void
add_pause_times (TksReport *report, const TksRun *run, TksSpan range)
{
  TksAmountColumn durations = tks_pause_durations (run, range);
  TksSpread spread = tks_spread_of (&durations);

  tks_report_begin_section (report, "pause_times", _ ("Pause times"));
  if (run->runtime.collections.len > 0)
    {
      tks_spread_report (&spread, report);
      tks_report_set_table (report, "histogram", tks_histogram_new (&durations));
    }
  tks_column_clear (&durations);
}

/* In JSON it is an array, or null if the log says nothing of the kind. */
static void
add_list (TksReport *report, const char *key, const char *title, gboolean is_known, TksTable *table)
{
  tks_report_begin_section (report, is_known ? NULL : key, title);
  if (is_known)
    tks_report_set_table (report, key, table);
  else
    tks_table_unref (table);
}

typedef struct
{
  const TksSchedule *schedule;
  TksSpan range;
  TksTable *threads;
  TksTable *spans;
} LongTables;

static void
tabulate_part (guint part, gpointer data)
{
  LongTables *self = data;

  if (part == 0)
    self->threads = tks_thread_table_new (self->schedule, self->range);
  else
    self->spans = tks_span_table_new (self->schedule, self->range);
}

TksReport *
tks_runtime_report_new (const TksSchedule *schedule, TksSpan range)
{
  const TksRuntime *runtime = &schedule->run->runtime;
  TksReport *report = tks_report_new ();
  gboolean has_gc = tks_runtime_has_gc (runtime);
  LongTables tables = { schedule, range };

  tks_run_both (tabulate_part, &tables);

  tks_report_gc (report, schedule->run, range);
  tks_report_nonmoving (report, schedule->run, range);
  add_pause_times (report, schedule->run, range);
  add_list (report, "pauses", _ ("Longest pauses"), has_gc, tks_pause_table_new (schedule, range));
  add_list (report, "capabilities", _ ("Capabilities"), has_gc || tks_runtime_has_runs (runtime),
            tks_capability_table_new (schedule, range));
  if (!tks_runtime_has_runs (runtime))
    {
      tks_report_begin_section (report, NULL, _ ("Threads"));
      tks_report_add (report, NULL, _ ("Not recorded"), TKS_CELL_TEXT,
                      TKS_TEXT (tks_explain_lack_of_runs ()));
    }
  add_list (report, "threads", _ ("Threads"), tks_runtime_has_runs (runtime), tables.threads);
  if (tks_report_sparks (report, schedule->run, range))
    tks_report_set_table (report, "capabilities", tks_spark_table_new (schedule, range));
  add_list (report, "spans", _ ("Spans"), schedule->user_spans->spans.len > 0, tables.spans);
  return report;
}
