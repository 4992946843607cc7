#include "analysis/findings/tks-verdict.h"

#include "analysis/findings/tks-findings.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-gc-figures.h"
#include "analysis/snapshot/tks-snapshot-summary.h"
#include "analysis/time/tks-hot-spots.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define N_LARGEST 5
#define NOTABLE_GC_SHARE 0.25

static TksTable *
list_largest (const TksHeapStats *stats)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Name"), TKS_CELL_TEXT },
    { "share", _ ("Share"), TKS_CELL_SHARE },
    { "at_peak_bytes", stats->run->graph != NULL ? _ ("Size") : _ ("At the Peak"), TKS_CELL_BYTES },
    { "module", _ ("Module"), TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (stats->owner, columns, G_N_ELEMENTS (columns));
  g_autofree guint8 *is_listed = g_new0 (guint8, stats->heap->buckets.len + 1);

  for (guint rank = 0; rank < N_LARGEST && stats->peak != NULL; rank++)
    {
      guint64 bytes = 0;
      guint32 best = 0;

      for (guint32 i = 0; i < stats->heap->buckets.len; i++)
        if (!is_listed[i] && stats->buckets[i].at_peak_bytes > bytes)
          bytes = stats->buckets[best = i].at_peak_bytes;
      if (bytes == 0)
        break;

      const TksBucket *bucket = &stats->heap->buckets.at[best];
      is_listed[best] = TRUE;
      tks_table_add_row (table, best,
                         (TksCell[]){ TKS_TEXT (bucket->name),
                                      TKS_REAL (tks_share_of (bytes, stats->peak->total_bytes)),
                                      TKS_AMOUNT (bytes), TKS_TEXT (bucket->module),
                                      TKS_TEXT (bucket->location) });
    }
  return table;
}

static char *
tell_of_functions (const TksHotSpots *spots)
{
  const TksProfile *profile = spots->profile;
  double share = tks_table_look_up (spots->hottest, 0, "share").real;
  g_autofree char *name = tks_frame_dup_name (&profile->frames.at[spots->hottest->subjects.at[0]]);
  g_autofree char *percent = tks_format_share (share);
  g_autofree char *time = tks_format_duration ((double) spots->total
                                               * (double) profile->interval_ns);

  if (profile->interval_ns == 0)
    /* Translators: this and the like begin the verdict, and have no full stop. */
    return g_strdup_printf (_ ("The function with the most samples is %s (%s)"), name, percent);
  if (share > 0.5)
    return g_strdup_printf (_ ("Most of the %s goes to %s (%s)"), time, name, percent);
  return g_strdup_printf (_ ("The costliest function in %s of work is %s (%s)"), time, name,
                          percent);
}

static char *
tell_of_heap (const TksHeapStats *stats, const TksTable *bands)
{
  const TksGraph *graph = stats->run->graph;
  g_autofree char *peak = tks_format_bytes (
      (double) (graph != NULL ? graph->n_bytes : stats->peak->total_bytes));
  g_autofree char *percent = tks_format_share (tks_table_look_up (bands, 0, "share").real);

  return g_strdup_printf (graph != NULL ? _ ("The heap holds %s of live data, with %s in %s")
                                        : _ ("The heap peaks at %s, with %s in %s"),
                          peak, percent, tks_table_look_up (bands, 0, "name").text);
}

static char *
tell_of_counters (TksRun *run, TksSpan range)
{
  g_autoptr (TksTable) table = tks_ticky_table_new (run, range);
  g_autofree guint32 *order = tks_table_sort (table, tks_table_find_column (table, "allocs_bytes"),
                                              TRUE);

  if (tks_table_count_rows (table) == 0)
    return NULL;

  g_autofree char *size = tks_format_bytes (
      (double) tks_table_look_up (table, order[0], "allocs_bytes").amount);
  return g_strdup_printf (_ ("The code that allocates the most is %s (%s)"),
                          tks_table_look_up (table, order[0], "name").text, size);
}

static char *
tell_of_run (const TksRun *run, TksSpan range, gboolean mentions_gc)
{
  guint64 elapsed_ns = tks_run_get_elapsed (run, range);
  g_autofree char *time = tks_format_duration ((double) elapsed_ns);
  g_autofree char *percent = tks_format_share (
      tks_share_of (tks_gc_figures (run, range).all.elapsed_ns, MAX (elapsed_ns, 1)));

  if (!tks_run_has_time_axis (run))
    return g_strdup (_ ("The report has no costs"));
  if (mentions_gc && tks_runtime_has_gc (&run->runtime))
    return g_strdup_printf (_ ("The program runs for %s, with %s of that in garbage collection"),
                            time, percent);
  return g_strdup_printf (_ ("The program runs for %s"), time);
}

/* Returns NULL unless there is something to add to the main clause. */
static char *
tell_of_trouble (const TksTable *findings, const TksHotSpots *spots)
{
  double gc_share = tks_share_of (spots->gc, spots->total);
  g_autofree char *percent = tks_format_share (gc_share);

  for (gsize row = 0; row < tks_table_count_rows (findings); row++)
    {
      char *clause = tks_finding_dup_clause (findings, row);

      if (clause != NULL)
        return clause;
    }
  return gc_share >= NOTABLE_GC_SHARE
             ? g_strdup_printf (_ ("garbage collection takes %s of the time"), percent)
             : NULL;
}

static char *
dup_verdict (const TksHeapStats *stats, TksSpan range, const TksHotSpots *spots,
             const TksTable *findings, const TksTable *bands)
{
  TksRun *run = stats->run;
  g_autofree char *trouble = tell_of_trouble (findings, spots);
  g_autofree char *gist = NULL;

  if (tks_table_count_rows (spots->hottest) > 0)
    gist = tell_of_functions (spots);
  else if (tks_table_count_rows (bands) > 0)
    gist = tell_of_heap (stats, bands);
  else if (run->ticky.samples.len > 0)
    gist = tell_of_counters (run, range);
  if (gist == NULL)
    gist = tell_of_run (run, range, trouble == NULL);

  /* Translators: the two clauses of a verdict. */
  return trouble != NULL ? g_strdup_printf (_ ("%s, and %s."), gist, trouble)
                         : g_strconcat (gist, ".", NULL);
}

static void
add_list (TksReport *report, const char *key, const char *title, TksTable *table)
{
  table->is_whole = TRUE;
  tks_report_begin_section (report, NULL, title);
  tks_report_set_table (report, key, table);
}

void
tks_report_answer (TksReport *report, const TksHeapStats *stats, TksSpan range,
                   const TksOwnership *ownership)
{
  TksHotSpots spots = tks_hot_spots_find (stats->run, range, ownership);
  TksTable *findings = tks_finding_table_new (stats, range);
  TksTable *bands = list_largest (stats);

  if (stats->run->graph != NULL)
    {
      tks_snapshot_add_findings (findings, stats->run->graph);
      tks_snapshot_add_largest (bands, stats->run->graph, N_LARGEST);
    }

  g_autofree char *verdict = dup_verdict (stats, range, &spots, findings, bands);
  tks_report_add_verdict (report, NULL, verdict, TKS_TREND_NONE);
  add_list (report, "time_split", _ ("Where the time went"), spots.split);
  tks_report_begin_section (report, NULL, _ ("Findings"));
  tks_report_set_table (report, "findings", findings);
  add_list (report, "hottest",
            spots.is_charged ? _ ("Hottest functions, with the libraries that they call")
                             : _ ("Hottest functions"),
            spots.hottest);
  add_list (report, "largest",
            stats->run->graph != NULL ? _ ("Largest parts of the heap") : _ ("Largest bands"),
            bands);
}
