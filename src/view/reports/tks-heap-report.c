#include "view/reports/tks-reports.h"

#include "analysis/findings/tks-nameless.h"
#include "analysis/heap/tks-chart-tables.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-similar.h"
#include "analysis/heap/tks-suspects.h"
#include "base/tks-error.h"
#include "view/tks-heap-analysis.h"

#include <glib/gi18n.h>

/* By its key; or else the largest whose name contains @name. */
static guint32
find_bucket (const TksHeapStats *stats, const char *name, GError **error)
{
  guint32 largest = tks_heap_find_key (stats->heap, name);

  if (largest != TKS_NONE)
    return largest;

  for (guint32 i = 0; i < stats->heap->buckets.len; i++)
    if (strstr (stats->heap->buckets.at[i].name, name) != NULL
        && (largest == TKS_NONE
            || stats->buckets[i].peak_bytes > stats->buckets[largest].peak_bytes))
      largest = i;
  if (largest == TKS_NONE)
    tks_fail (error, TKS_ERROR_NO_DATA,
              _ ("No bucket is called “%s”. “heap --limit 0” lists the names"), name);
  return largest;
}

static gboolean
complete_marks (TksHeapAnalysis *analysis, GError **error)
{
  for (TksBandMark mark = TKS_BAND_PINNED; mark <= TKS_BAND_ISOLATED; mark++)
    for (GStrv name = analysis->options->marked[mark]; name != NULL && *name != NULL; name++)
      {
        guint32 bucket = find_bucket (analysis->stats, *name, error);

        if (bucket == TKS_NONE)
          return FALSE;
        g_free (*name);
        *name = tks_heap_dup_key (analysis->stats->heap, bucket);
      }
  return TRUE;
}

static void
add_section (TksReport *report, const char *key, const char *title, TksTable *table)
{
  tks_report_begin_section (report, NULL, title);
  tks_report_set_table (report, key, table);
  /* --limit is for the buckets. Half a series would be of no use. */
  table->is_whole = TRUE;
}

static void
add_buckets (TksReport *report, const TksHeapStats *stats, TksHeapOptions *options)
{
  static const char *const columns[] = {
    "peak_bytes",      "at_peak_bytes",      "mean_bytes", "integrated_byte_seconds",
    "deviation_bytes", "growth_bytes_per_s", "fit",        "name"
  };
  const TksHeap *heap = stats->heap;
  g_autoptr (GRegex) pattern = tks_options_dup_pattern (options, NULL);
  g_autoptr (TksTable) all = tks_heap_table_new (stats, FALSE);
  g_autoptr (TksTable) found = tks_table_filter (all, pattern);
  gboolean has_census = options->at_ns != TKS_UNKNOWN;
  gsize census = has_census ? tks_heap_find_census (heap, options->at_ns) : 0;
  TksTable *table = has_census ? tks_heap_table_at_census (found, stats, census)
                               : tks_table_ref (found);

  tks_report_begin_section (report, NULL, heap->censuses.len > 0 ? _ ("Heap profile") : NULL);
  tks_heap_stats_report (stats, report);
  if (heap->breakdown == TKS_BREAKDOWN_INFO_TABLE)
    tks_report_nameless (report, stats->run);
  if (has_census)
    tks_report_add (report, "at_time_ns", _ ("Census at"), TKS_CELL_INSTANT,
                    TKS_AMOUNT (heap->censuses.at[census].time_ns));
  tks_table_set_order (table, columns[options->order]);
  table->sort_descending ^= options->is_reversed;
  tks_report_set_table (report, "rows", table);
}

static gboolean
check (const TksView *view, GError **error)
{
  const TksHeapOptions *options = view->heap;
  gboolean is_of_memory_alone =
      options->shows_memory
      && tks_view_find_flag (view, TKS_BAND_FLAGS "search at like series pin hide isolate") == NULL;

  if ((!is_of_memory_alone && !tks_needs_censuses (view, error))
      || !tks_heap_check_regrouping (&view->run->heap, options->regrouping, options->modules,
                                     error))
    return FALSE;
  if (view->run->heap.is_untimed
      && (!tks_span_is_whole (view->range) || options->at_ns != TKS_UNKNOWN))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("With a biography filter GHC does not log when censuses were taken. The run’s .hp file has their times"));
  return TRUE;
}

TksReport *
tks_heap_report_new (const TksView *view, GError **error)
{
  if (!check (view, error))
    return NULL;

  g_auto (TksHeapAnalysis) analysis = tks_heap_analysis_new (view->run, view->range, view->heap,
                                                             NULL);
  gboolean lists_series = view->heap->lists_series
                          || tks_view_find_flag (view, "bands pin hide isolate") != NULL;
  gboolean lists_markers = view->heap->lists_markers
                           || tks_view_find_flag (view, TKS_MARKER_FLAGS) != NULL;
  guint32 like = TKS_NONE;

  tks_heap_analysis_measure (&analysis);
  if (!complete_marks (&analysis, error)
      || (view->heap->like != NULL
          && (like = find_bucket (analysis.stats, view->heap->like, error)) == TKS_NONE))
    return NULL;
  if (lists_series || lists_markers)
    tks_heap_analysis_chart (&analysis);

  TksReport *report = tks_report_new ();
  add_buckets (report, analysis.stats, view->heap);
  add_section (report, "suspects", _ ("Leak suspects"), tks_suspect_table_new (analysis.stats));
  if (like != TKS_NONE)
    add_section (report, "similar", _ ("Similar buckets"),
                 tks_similar_table_new (analysis.stats, like));
  if (lists_series)
    add_section (report, "series", _ ("Bands"),
                 tks_series_table_new (analysis.series, analysis.stats));
  if (view->heap->shows_memory)
    add_section (report, "memory", _ ("Memory"), tks_gauge_table_new (view->run, view->range));
  if (lists_markers)
    add_section (report, "markers", _ ("Markers"),
                 tks_marker_table_new (view->run, &analysis.markers, view->range));
  return report;
}
