#include "analysis/runtime/tks-gc-report.h"

#include "analysis/runtime/tks-gc-figures.h"

#include <glib/gi18n.h>

/* GHC allows 64. A damaged log can claim more. */
#define MAX_GENERATIONS 64

static TksTable *
tabulate_generations (TksRun *run, TksSpan range)
{
  const TksTableColumn columns[] = {
    { "generation", _ ("Generation"), TKS_CELL_ID },
    { "collections", _ ("Collections"), TKS_CELL_COUNT },
    { "parallel_collections", _ ("Parallel"), TKS_CELL_COUNT },
    { "elapsed_ns", _ ("Elapsed"), TKS_CELL_DURATION },
    { "mean_pause_ns", _ ("Mean Pause"), TKS_CELL_DURATION },
    { "max_pause_ns", _ ("Longest Pause"), TKS_CELL_DURATION },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));
  guint n_generations = run->runtime.has_gc_statistics
                            ? MIN (run->runtime.n_generations, MAX_GENERATIONS)
                            : 0;

  for (guint generation = 0; generation < n_generations; generation++)
    {
      TksPauseFigures pauses = tks_generation_figures (run, range, generation);
      tks_table_add_row (table, generation,
                         (TksCell[]){
                             TKS_AMOUNT (generation),
                             TKS_AMOUNT (pauses.collections),
                             TKS_AMOUNT (pauses.parallel_collections),
                             TKS_AMOUNT (pauses.elapsed_ns),
                             TKS_AMOUNT (pauses.elapsed_ns / MAX (pauses.collections, 1)),
                             TKS_AMOUNT (pauses.max_pause_ns),
                         });
    }
  return table;
}

void
tks_report_gc (TksReport *report, TksRun *run, TksSpan range)
{
  tks_report_begin_section (report, "gc", _ ("Memory and garbage collection"));
  if (!tks_runtime_has_gc (&run->runtime))
    return;

  TksGcFigures gc = tks_gc_figures (run, range);
  guint64 duration_ns = tks_run_get_elapsed (run, range);
  guint64 mutator_ns = duration_ns - MIN (gc.all.elapsed_ns, duration_ns);
  tks_report_add (report, "allocated_bytes", _ ("Allocated"), TKS_CELL_BYTES,
                  TKS_AMOUNT (gc.allocated_bytes));
  tks_report_add (report, "copied_bytes", _ ("Copied during GC"), TKS_CELL_BYTES,
                  TKS_AMOUNT (gc.copied_bytes));
  tks_report_add (report, "max_live_bytes", _ ("Maximum residency"), TKS_CELL_BYTES,
                  TKS_AMOUNT (gc.max_live_bytes));
  if (run->heap.censuses.len > 0 && tks_program_is_profiled (&run->program))
    tks_report_note (report,
                     _ ("With the profiling header of each object, which censuses leave out"));
  else if (gc.live_samples == 1 && run->runtime.live_in_run.len == 0)
    tks_report_note (report, _ ("At exit: there was no major collection before"));
  tks_report_add (report, "live_samples", NULL, TKS_CELL_COUNT, TKS_AMOUNT (gc.live_samples));
  tks_report_add (report, "max_slop_bytes", _ ("Maximum slop"), TKS_CELL_BYTES,
                  TKS_AMOUNT (gc.max_slop_bytes));
  tks_report_add (report, "max_heap_bytes", _ ("Total memory in use"), TKS_CELL_BYTES,
                  TKS_AMOUNT (gc.max_heap_bytes));
  tks_report_note (report, _ ("At least: events can miss a peak within a collection"));
  tks_report_add (report, "collections", _ ("Collections"), TKS_CELL_COUNT,
                  TKS_AMOUNT (gc.all.collections));
  tks_report_add (report, "major_collections", _ ("Major collections"), TKS_CELL_COUNT,
                  TKS_AMOUNT (gc.major_collections));
  tks_report_add (report, "elapsed_ns", _ ("Time in GC"), TKS_CELL_DURATION,
                  TKS_AMOUNT (gc.all.elapsed_ns));
  if (run->heap.censuses.len > 0)
    tks_report_note (report, _ ("With the time that heap censuses took"));
  tks_report_add (report, "max_pause_ns", _ ("Longest pause"), TKS_CELL_DURATION,
                  TKS_AMOUNT (gc.all.max_pause_ns));
  tks_report_add (report, "mutator_ns", _ ("Time outside GC"), TKS_CELL_DURATION,
                  TKS_AMOUNT (mutator_ns));
  tks_report_note (report, _ ("MUT, plus start-up and exit"));
  tks_report_add (report, "productivity", _ ("Productivity"), TKS_CELL_SHARE,
                  TKS_REAL (tks_share_of (mutator_ns, duration_ns)));
  tks_report_note (report, _ ("Of elapsed time, start-up and exit included"));
  tks_report_add (report, "work_balance", _ ("Parallel GC work balance"), TKS_CELL_SHARE,
                  TKS_REAL (gc.work_balance));
  tks_report_set_table (report, "generations", tabulate_generations (run, range));
}

gboolean
tks_report_sparks (TksReport *report, const TksRun *run, TksSpan range)
{
  guint64 counts[TKS_N_SPARK_COUNTERS];
  gboolean is_known = tks_spark_figures (run, range, counts);
  guint64 total = tks_sparks_total (counts);

  /* Every threaded program has counters, and most never make a spark. */
  tks_report_begin_section (report, "sparks", total > 0 ? _ ("Sparks") : NULL);
  if (!is_known)
    return FALSE;
  tks_report_add (report, "total", _ ("Total"), TKS_CELL_COUNT, TKS_AMOUNT (total));
  tks_report_add (report, "created", NULL, TKS_CELL_COUNT, TKS_AMOUNT (counts[TKS_SPARKS_CREATED]));
  tks_report_add (report, "converted", _ ("Converted"), TKS_CELL_COUNT,
                  TKS_AMOUNT (counts[TKS_SPARKS_CONVERTED]));
  tks_report_add (report, "overflowed", _ ("Overflowed"), TKS_CELL_COUNT,
                  TKS_AMOUNT (counts[TKS_SPARKS_OVERFLOWED]));
  tks_report_add (report, "dud", _ ("Dud"), TKS_CELL_COUNT, TKS_AMOUNT (counts[TKS_SPARKS_DUD]));
  tks_report_add (report, "gcd", _ ("Garbage-collected"), TKS_CELL_COUNT,
                  TKS_AMOUNT (counts[TKS_SPARKS_GCD]));
  tks_report_add (report, "fizzled", _ ("Fizzled"), TKS_CELL_COUNT,
                  TKS_AMOUNT (counts[TKS_SPARKS_FIZZLED]));
  return TRUE;
}

void
tks_report_nonmoving (TksReport *report, const TksRun *run, TksSpan asked)
{
  const TksRuntime *runtime = &run->runtime;
  TksSpan range = tks_run_cover (run, asked);
  guint64 totals[TKS_MAX_STATES];
  guint64 n_syncs = 0;
  guint64 max_sync_ns = 0;

  tks_report_begin_section (report, "nonmoving", _ ("Non-moving collector"));
  if (runtime->nonmoving.len == 0)
    return;

  TksTrackReader reader = tks_track_read (&runtime->nonmoving);
  for (tks_track_reader_seek (&reader, range.start_ns);
       !reader.is_done && reader.stretch.start_ns <= range.end_ns; tks_track_reader_next (&reader))
    if (reader.stretch.state == TKS_PHASE_SYNCING)
      {
        n_syncs += reader.stretch.start_ns >= range.start_ns;
        max_sync_ns = MAX (
            max_sync_ns,
            tks_span_overlap ((TksSpan){ reader.stretch.start_ns, reader.stretch.end_ns }, range));
      }
  tks_track_measure (&runtime->nonmoving, range, totals);
  tks_report_add (report, "syncs", _ ("Syncs"), TKS_CELL_COUNT, TKS_AMOUNT (n_syncs));
  tks_report_note (report, _ ("Pauses beyond the collections"));
  tks_report_add (report, "sync_ns", _ ("Time in syncs"), TKS_CELL_DURATION,
                  TKS_AMOUNT (totals[TKS_PHASE_SYNCING]));
  tks_report_add (report, "max_sync_ns", _ ("Longest sync"), TKS_CELL_DURATION,
                  TKS_AMOUNT (max_sync_ns));
  tks_report_add (report, "mark_ns", _ ("Marking"), TKS_CELL_DURATION,
                  TKS_AMOUNT (totals[TKS_PHASE_MARKING]));
  tks_report_add (report, "sweep_ns", _ ("Sweeping"), TKS_CELL_DURATION,
                  TKS_AMOUNT (totals[TKS_PHASE_SWEEPING]));
}
