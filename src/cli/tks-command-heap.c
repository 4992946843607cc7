#include "analysis/findings/tks-advice.h"
#include "analysis/heap/tks-chart-tables.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-marker-filter.h"
#include "analysis/heap/tks-regroup.h"
#include "analysis/heap/tks-similar.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/shapes/tks-search.h"
#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static const char *const orders[] = { "peak",   "at-peak", "mean", "integrated", "deviation",
                                      "growth", "fit",     "name", NULL };
static const struct
{
  const char *column;
  TksBandOrder band_order;
} orderings[] = {
  { "peak_bytes" },
  { "at_peak_bytes" },
  { "mean_bytes" },
  { "integrated_byte_seconds" },
  { "deviation_bytes", TKS_BANDS_BY_DEVIATION },
  { "growth_bytes_per_s", TKS_BANDS_BY_GROWTH },
  { "fit" },
  { "name", TKS_BANDS_BY_NAME },
};

typedef struct
{
  /* As they were typed. */
  char *order_name;
  char *regrouping_name;
  GStrv modules;
  char *search;
  char *at;
  char *like;
  int n_bands;
  GStrv marked[TKS_BAND_ISOLATED + 1];
  gboolean is_reversed;
  gboolean wants_series;
  gboolean wants_memory;
  gboolean wants_markers;
  TksMarkerFilter marker_filter;

  int order;
  int regrouping;
  GRegex *pattern;
  guint64 at_ns;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->order_name);
  g_free (self->regrouping_name);
  g_strfreev (self->modules);
  g_free (self->search);
  g_free (self->at);
  g_free (self->like);
  for (gsize i = 0; i < G_N_ELEMENTS (self->marked); i++)
    g_strfreev (self->marked[i]);
  tks_marker_filter_clear (&self->marker_filter);
  g_clear_pointer (&self->pattern, g_regex_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse (Options *self, TksInvocation *invocation, GStrv *arguments, GError **error)
{
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &self->order_name,
      N_ ("Rank buckets by this; the default is peak"),
      "peak|at-peak|mean|integrated|deviation|growth|fit|name" },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &self->is_reversed, N_ ("Reverse that order") },
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &self->regrouping_name,
      N_ ("Add buckets up by this"), "cost-centre|module|type|closure-type|binding|file" },
    { "module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->modules,
      N_ ("Keep only this module’s buckets; * matches anything"), N_ ("MODULE") },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &self->search, N_ ("List only the buckets that match"),
      N_ ("REGEX") },
    { "at", 0, 0, G_OPTION_ARG_FILENAME, &self->at,
      N_ ("Add each bucket’s size in the census nearest to this time"), N_ ("TIME") },
    { "like", 0, 0, G_OPTION_ARG_FILENAME, &self->like,
      N_ ("Add the buckets that are shaped like this one"), N_ ("BUCKET") },
    { "series", 0, 0, G_OPTION_ARG_NONE, &self->wants_series,
      N_ ("Add the chart’s bands, census by census") },
    { "bands", 0, 0, G_OPTION_ARG_INT, &self->n_bands,
      N_ ("Give so many buckets a band; 0 gives each its own"), "N" },
    { "pin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->marked[TKS_BAND_PINNED],
      N_ ("Give this bucket a band in any case"), N_ ("BUCKET") },
    { "hide", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->marked[TKS_BAND_HIDDEN],
      N_ ("Leave this bucket out of the bands"), N_ ("BUCKET") },
    { "isolate", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->marked[TKS_BAND_ISOLATED],
      N_ ("Leave all other buckets out of the bands"), N_ ("BUCKET") },
    { "memory", 0, 0, G_OPTION_ARG_NONE, &self->wants_memory,
      N_ ("Add live bytes, blocks in use and heap size over time; needs no heap profile") },
    { "markers", 0, 0, G_OPTION_ARG_NONE, &self->wants_markers, N_ ("Add the markers") },
    { "include", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &self->marker_filter.included,
      N_ ("Only markers that contain TEXT"), N_ ("TEXT") },
    { "exclude", 'x', 0, G_OPTION_ARG_FILENAME_ARRAY, &self->marker_filter.excluded,
      N_ ("No markers that contain TEXT"), N_ ("TEXT") },
    { "include-trace-events", 0, 0, G_OPTION_ARG_NONE, &self->marker_filter.takes_messages,
      N_ ("Take traceEvent messages for markers too") },
    G_OPTION_ENTRY_NULL,
  };

  self->n_bands = -1;
  return tks_invocation_parse (invocation, arguments, entries, 1, error)
         && (self->n_bands >= 0
             || tks_invocation_refuse (invocation, "bands", _ ("It cannot be negative"), error))
         && (self->order = tks_parse_choice ("--sort", self->order_name, orders, error)) >= 0
         && (self->regrouping = tks_parse_choice ("--group-by", self->regrouping_name,
                                                  tks_regrouping_names, error))
                >= 0
         && (self->search == NULL
             || (self->pattern = tks_pattern_new (self->search, TRUE, error)) != NULL)
         && (self->at == NULL || tks_parse_time (self->at, &self->at_ns, error));
}

/* By its name or label; or else the largest whose name contains @name. */
static guint32
find_bucket (const TksHeapStats *stats, const char *name, GError **error)
{
  const TksHeap *heap = &stats->run->heap;
  guint32 largest = TKS_NONE;

  for (guint32 i = 0; i < heap->buckets.len; i++)
    {
      const TksBucket *bucket = &heap->buckets.at[i];

      if (g_str_equal (bucket->name, name) || g_strcmp0 (bucket->label, name) == 0)
        return i;
      if (strstr (bucket->name, name) != NULL
          && (largest == TKS_NONE
              || stats->buckets[i].peak_bytes > stats->buckets[largest].peak_bytes))
        largest = i;
    }
  if (largest == TKS_NONE)
    tks_fail (error, TKS_ERROR_NO_DATA,
              _ ("No bucket is called “%s”. “heap --limit 0” lists the names"), name);
  return largest;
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
add_buckets (TksReport *report, const TksHeapStats *stats, const Options *options)
{
  const TksHeap *heap = &stats->run->heap;
  g_autoptr (TksTable) all = tks_heap_table_new (stats, FALSE);
  g_autoptr (TksTable) found = tks_table_filter (all, options->pattern);
  gboolean has_census = options->at != NULL && heap->censuses.len > 0;
  TksTable *table = has_census ? tks_heap_table_at_census (
                        found, stats, tks_heap_find_census (heap, options->at_ns))
                               : tks_table_ref (found);

  tks_report_begin_section (report, NULL, heap->censuses.len > 0 ? _ ("Heap profile") : NULL);
  tks_heap_stats_report (stats, report);
  if (has_census)
    tks_report_add (
        report, "at_time_ns", _ ("Census at"), TKS_CELL_INSTANT,
        TKS_AMOUNT (heap->censuses.at[tks_heap_find_census (heap, options->at_ns)].time_ns));
  tks_table_set_order (table, orderings[options->order].column);
  table->sort_descending ^= options->is_reversed;
  tks_report_set_table (report, "rows", table);
}

static gboolean
add_series (TksReport *report, const TksHeapStats *stats, const Options *options, GError **error)
{
  TksBandOptions bands = { options->n_bands >= 0 ? (guint) options->n_bands : TKS_DEFAULT_BANDS,
                           orderings[options->order].band_order, options->is_reversed };
  guint32 bucket = 0;

  for (TksBandMark mark = TKS_BAND_PINNED; mark <= TKS_BAND_ISOLATED; mark++)
    for (GStrv name = options->marked[mark]; name != NULL && *name != NULL && bucket != TKS_NONE;
         name++)
      tks_id_map_set (&bands.marks, bucket = find_bucket (stats, *name, error), mark);

  if (bucket != TKS_NONE
      && (options->wants_series || options->n_bands >= 0 || bands.marks.n_ids > 0))
    {
      g_autoptr (TksSeries) series = tks_series_new (stats, &bands);
      add_section (report, "series", _ ("Bands"), tks_series_table_new (series, stats));
    }
  tks_id_map_clear (&bands.marks);
  return bucket != TKS_NONE;
}

static gboolean
add_similar (TksReport *report, const TksHeapStats *stats, const char *name, GError **error)
{
  guint32 bucket = find_bucket (stats, name, error);

  if (bucket != TKS_NONE)
    add_section (report, "similar", _ ("Similar buckets"), tks_similar_table_new (stats, bucket));
  return bucket != TKS_NONE;
}

static void
add_overlays (TksReport *report, TksRun *run, TksSpan range, const Options *options)
{
  const TksMarkerFilter *filter = &options->marker_filter;

  if (options->wants_memory)
    add_section (report, "memory", _ ("Memory"), tks_gauge_table_new (run, range));
  if (options->wants_markers || filter->included != NULL || filter->excluded != NULL
      || filter->takes_messages)
    {
      TksMarkers markers = tks_markers_filter (run, filter);
      add_section (report, "markers", _ ("Markers"), tks_marker_table_new (run, &markers, range));
      tks_column_clear (&markers);
    }
}

static gboolean
check (const TksInvocation *invocation, const TksRun *run, const Options *options, TksSpan range,
       GError **error)
{
  const TksHeap *heap = &run->heap;

  if (run->runtime.heap_size.len == 0 && heap->censuses.len > 0
      && !tks_invocation_refuse (invocation, "memory",
                                 _ ("Only an eventlog with GC events has those figures"), error))
    return FALSE;
  if (heap->censuses.len == 0
      && (!options->wants_memory || run->runtime.heap_size.len == 0
          || tks_invocation_find_flag (invocation,
                                       "sort reverse search at like series bands pin hide isolate")
                 != NULL))
    return tks_advice_fail (tks_advise_on_heap (run), error);
  if (!tks_heap_check_regrouping (heap, (TksRegrouping) options->regrouping,
                                  options->modules != NULL ? options->modules[0] : NULL, error))
    return FALSE;
  if (heap->is_untimed && (!tks_span_is_whole (range) || options->at != NULL))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("With a biography filter GHC does not log when censuses were taken. The run’s .hp file has their times"));
  return TRUE;
}

static gboolean
run_heap (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_auto (Options) options = { 0 };

  if (!parse (&options, invocation, arguments, error))
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], &invocation->query,
                                           error);
  TksSpan range = invocation->query.range;
  if (run == NULL || !check (invocation, run, &options, range, error))
    return FALSE;

  g_autofree char *modules = options.modules != NULL ? g_strjoinv (",", options.modules) : NULL;
  g_autoptr (TksRun) regrouped = tks_run_regroup (run, (TksRegrouping) options.regrouping, modules);
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (regrouped, range);
  g_autoptr (TksReport) report = tks_report_new ();

  add_buckets (report, stats, &options);
  add_section (report, "suspects", _ ("Leak suspects"), tks_suspect_table_new (stats));
  if ((options.like != NULL && !add_similar (report, stats, options.like, error))
      || !add_series (report, stats, &options, error))
    return FALSE;
  add_overlays (report, run, range, &options);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_heap = {
  "heap",          "FILE",   N_ ("List the buckets of the heap profile, and leak suspects"),
  TKS_FLAGS_LIMIT, run_heap,
};
