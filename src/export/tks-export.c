#include "export/tks-export.h"

#include "analysis/findings/tks-summary.h"
#include "analysis/snapshot/tks-path-tree.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-error.h"

#include <glib/gi18n.h>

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

TksDiffQuery
tks_export_get_diff_query (const TksExport *self)
{
  return (TksDiffQuery){
    self->query, { self->query.range, self->after_range }, self->is_relative, TRUE
  };
}

TksComparison *
tks_export_compare (const TksExport *self)
{
  TksDiffQuery query = tks_export_get_diff_query (self);
  return self->pairing != NULL ? tks_comparison_new (self->pairing, &query) : NULL;
}
