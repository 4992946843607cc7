#include "export/tks-writers.h"

#include "analysis/snapshot/tks-path-tree.h"
#include "analysis/tks-advice.h"
#include "analysis/tks-schedule.h"
#include "analysis/tks-summary.h"
#include "analysis/tks-time-tree.h"
#include "base/tks-error.h"
#include "export/tks-named-tables.h"

#include <glib/gi18n.h>
#include <locale.h>

const char *const tks_export_names[] = { "speedscope", "folded",    "pprof",      "trace",
                                         "html",       "flame",     "heap-chart", "csv",
                                         "chart-json", "thumbnail", "slice",      NULL };
const char *const tks_picture_names[] = { "svg", "png", "pdf", NULL };

void
tks_export_clear (TksExport *self)
{
  g_clear_object (&self->run);
  g_clear_object (&self->pairing);
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->modules, g_free);
  g_clear_pointer (&self->colour_scheme, g_free);
  g_clear_pointer (&self->table_name, g_free);
  g_clear_pointer (&self->table, tks_table_unref);
  tks_query_clear (&self->query);
  tks_id_map_clear (&self->bands.marks);
  tks_marker_filter_clear (&self->marker_filter);
  tks_event_filter_clear (&self->event_filter);
}

const char *
tks_export_get_suffix (const TksExport *self)
{
  static const char *const suffixes[] = {
    [TKS_EXPORT_SPEEDSCOPE] = ".json",       [TKS_EXPORT_PPROF] = ".pb.gz",
    [TKS_EXPORT_TRACE] = ".trace.json",      [TKS_EXPORT_HTML] = ".html",
    [TKS_EXPORT_FLAME] = ".flame.svg",       [TKS_EXPORT_HEAP_CHART] = ".heap.svg",
    [TKS_EXPORT_CHART_JSON] = ".chart.json", [TKS_EXPORT_THUMBNAIL] = ".png",
    [TKS_EXPORT_SLICE] = ".slice.eventlog",
  };

  return suffixes[self->format];
}

TksContent
tks_export_get_content (const TksExport *self)
{
  return self->format == TKS_EXPORT_SLICE ? TKS_CONTENT_EVENTLOG : TKS_CONTENT_REPORT;
}

gboolean
tks_export_read_ending (TksExport *self, const char *path, GError **error)
{
  g_autofree char *unpacked = tks_path_dup_unpacked (path);
  const char *ending = strrchr (unpacked, '.');

  if ((self->format != TKS_EXPORT_FLAME && self->format != TKS_EXPORT_HEAP_CHART) || ending == NULL
      || strchr (ending, '/') != NULL)
    return TRUE;
  for (self->picture_type = 0; tks_picture_names[self->picture_type] != NULL; self->picture_type++)
    if (g_ascii_strcasecmp (ending + 1, tks_picture_names[self->picture_type]) == 0)
      return TRUE;
  return tks_fail (error, TKS_ERROR_ARGUMENT,
                   _ ("The name of a picture ends in .svg, .png or .pdf, and not “%s”"), ending);
}

TksQuery
tks_export_get_tree_query (const TksExport *self)
{
  const TksRun *run = self->run;
  TksQuery query = self->query;

  if (query.source == TKS_SOURCE_DEFAULT
      && !tks_profile_has_data (tks_run_get_profile (run, query.source))
      && run->heap.breakdown == TKS_BREAKDOWN_COST_CENTRE && run->heap.censuses.len > 0)
    query.source = TKS_SOURCE_HEAP;
  return query;
}

TksTree *
tks_export_make_tree (const TksExport *self, const TksQuery *query)
{
  if (self->run->graph == NULL)
    return tks_time_tree_new (self->run, query);

  g_autoptr (TksPathTree) dominators = tks_dominator_tree_new (self->run->graph);
  return tks_tree_ref (dominators->tree);
}

gboolean
tks_export_has_sampled_stacks (const TksExport *self)
{
  return tks_run_get_profile (self->run, tks_export_get_tree_query (self).source)
         == &self->run->sampled_stacks;
}

void
tks_export_append_frame_name (GString *name, const TksFrame *frame, gboolean is_sampled)
{
  if (frame->kind != TKS_FRAME_CODE)
    tks_frame_append_name (frame, name);
  else if (*frame->module != '\0')
    g_string_append_printf (name, "%s%c%s", frame->module, is_sampled ? ' ' : '.', frame->name);
  else
    g_string_append (name, frame->name);
}

TksReport *
tks_export_summarise (const TksExport *self)
{
  return tks_summary_new (self->run, self->query.range,
                          self->shows_arguments ? TKS_FOR_THE_USER : TKS_FOR_OTHERS);
}

void
tks_export_hide_homes (const TksExport *self, GString *text)
{
  g_autoptr (GRegex) home = g_regex_new (
      "(?<![\\w./-])(?:/root|(?:/var)?/home/[\\w.@-]+|/Users/[\\w.@-]+|\\w:\\\\+Users\\\\+[\\w.@ -]+)(?=[/\\\\])",
      G_REGEX_RAW, 0, NULL);
  g_autofree char *hidden = self->shows_arguments
                                ? NULL
                                : g_regex_replace_literal (home, text->str, (gssize) text->len, 0,
                                                           "~", 0, NULL);

  if (hidden != NULL)
    g_string_assign (text, hidden);
}

static TksDiffQuery
diff_query_of (const TksExport *self)
{
  return (TksDiffQuery){
    self->query, { self->query.range, self->after_range }, self->is_relative, TRUE
  };
}

TksComparison *
tks_export_compare (const TksExport *self)
{
  TksDiffQuery query = diff_query_of (self);
  return self->pairing != NULL ? tks_comparison_new (self->pairing, &query) : NULL;
}

static gboolean
check_comparison (const TksExport *self, GError **error)
{
  TksDiffQuery query = diff_query_of (self);

  if (self->format == TKS_EXPORT_FLAME)
    return self->pairing->has_trees
           || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                        _ ("The runs do not both have call stacks of one kind"));
  if (self->format == TKS_EXPORT_HEAP_CHART)
    return tks_heaps_are_comparable (self->pairing->runs, &query)
           || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                        _ ("The runs do not both have heap profiles of one kind"));
  return self->format == TKS_EXPORT_HTML || self->format == TKS_EXPORT_CSV
         || tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                      _ ("A comparison can be exported as html, flame, heap-chart or csv"));
}

static gboolean
check_heap (const TksRun *run, GError **error)
{
  return run->heap.censuses.len > 0 || run->runtime.heap_size.len > 0
         || tks_advice_fail (tks_advise_on_heap (run), error);
}

gboolean
tks_export_check (const TksExport *self, GError **error)
{
  const TksRun *run = self->run;
  TksQuery query = tks_export_get_tree_query (self);

  if (self->pairing != NULL)
    return check_comparison (self, error);
  if (run->graph != NULL
      && (self->format == TKS_EXPORT_FLAME || self->format == TKS_EXPORT_THUMBNAIL))
    return TRUE;
  if (!tks_heap_check_regrouping (&run->heap, self->regrouping, self->modules, error))
    return FALSE;

  switch (self->format)
    {
    case TKS_EXPORT_HTML:
      /* A page shows whatever there is, but a flag that names something else is a mistake. */
      return (self->query.source == TKS_SOURCE_DEFAULT && tks_query_count_transforms (&query) == 0)
             || tks_time_query_check (run, &query, error);
    case TKS_EXPORT_TRACE:
      return tks_run_has_schedule (run) || run->markers.len > 0
             || tks_advice_fail (tks_advise_on_runtime (run), error);
    case TKS_EXPORT_HEAP_CHART:
    case TKS_EXPORT_CHART_JSON:
      return check_heap (run, error);
    case TKS_EXPORT_THUMBNAIL:
      return tks_time_query_check (run, &query, NULL) || check_heap (run, error);
    case TKS_EXPORT_SLICE:
      return run->events.store != NULL || tks_advice_fail (tks_advise_on_events (run), error);
    case TKS_EXPORT_CSV:
      return self->table != NULL || tks_named_table_check (self, error);
    default:
      return tks_time_query_check (run, &query, error);
    }
}

gboolean
tks_export_write (const TksExport *self, TksOutput *output, GError **error)
{
  static gboolean (*const writers[]) (const TksExport *, TksOutput *, GError **) = {
    [TKS_EXPORT_SPEEDSCOPE] = tks_write_speedscope,
    [TKS_EXPORT_FOLDED] = tks_write_folded,
    [TKS_EXPORT_PPROF] = tks_write_pprof,
    [TKS_EXPORT_TRACE] = tks_write_trace,
    [TKS_EXPORT_HTML] = tks_write_html,
    [TKS_EXPORT_FLAME] = tks_write_picture,
    [TKS_EXPORT_HEAP_CHART] = tks_write_picture,
    [TKS_EXPORT_CSV] = tks_write_csv,
    [TKS_EXPORT_CHART_JSON] = tks_write_chart_json,
    [TKS_EXPORT_THUMBNAIL] = tks_write_picture,
    [TKS_EXPORT_SLICE] = tks_write_slice,
  };
  locale_t plain = newlocale (LC_ALL_MASK, "C", (locale_t) 0);
  locale_t previous = uselocale (plain);
  gboolean is_written = writers[self->format](self, output, error);

  uselocale (previous);
  freelocale (plain);
  return is_written && tks_output_finish (output, error);
}
