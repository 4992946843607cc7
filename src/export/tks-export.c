#include "export/tks-export.h"

#include "analysis/snapshot/tks-path-tree.h"
#include "analysis/time/tks-time-tree.h"
#include "chart/tks-palette.h"

TksQuery
tks_export_get_tree_query (const TksView *view)
{
  const TksRun *run = view->run;
  TksQuery query = tks_view_get_query (view);

  if (query.kind == TKS_TREE_DEFAULT
      && !tks_profile_has_data (tks_run_get_profile (run, query.kind))
      && run->heap.breakdown == TKS_BREAKDOWN_COST_CENTRE && run->heap.censuses.len > 0)
    query.kind = TKS_TREE_HEAP;
  return query;
}

TksTree *
tks_export_make_tree (const TksView *view, const TksQuery *query)
{
  if (view->run->graph == NULL)
    return tks_time_tree_new (view->run, query);

  g_autoptr (TksPathTree) dominators = tks_dominator_tree_new (view->run->graph);
  return tks_tree_ref (dominators->tree);
}

gboolean
tks_export_has_sampled_stacks (const TksView *view)
{
  return tks_run_get_profile (view->run, tks_export_get_tree_query (view).kind)->has_places;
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

void
tks_export_hide_homes (const TksView *view, GString *text)
{
  g_autoptr (GRegex) home = g_regex_new (
      "(?<![\\w./-])(?:/root|(?:/var)?/home/[\\w.@-]+|/Users/[\\w.@-]+|\\w:\\\\+Users\\\\+[\\w.@ -]+)(?=[/\\\\])",
      G_REGEX_RAW, 0, NULL);
  g_autofree char *hidden = view->output->shows_arguments
                                ? NULL
                                : g_regex_replace_literal (home, text->str, (gssize) text->len, 0,
                                                           "~", 0, NULL);

  if (hidden != NULL)
    g_string_assign (text, hidden);
}

void
tks_export_end_list (GString *text, const char *next)
{
  g_string_append (
      g_string_truncate (text, text->len - (text->len > 0 && text->str[text->len - 1] == ',')),
      next);
}

guint
tks_heap_charts_init (TksHeapChart charts[TKS_N_SIDES], const TksView *view,
                      const TksComparison *comparison)
{
  TksBandColours *colours = tks_band_colours_new ();
  guint n_charts = comparison != NULL ? TKS_N_SIDES : 1;

  for (TksSide side = TKS_BEFORE; side < n_charts; side++)
    {
      charts[side].heap = tks_view_chart_heap (view, comparison, side);
      charts[side].content = tks_area_content_of (&charts[side].heap);
      charts[side].content.colours = tks_band_colours_assign (colours, charts[side].heap.series);
    }
  if (comparison != NULL)
    tks_area_contents_share_top (&charts[TKS_BEFORE].content, &charts[TKS_AFTER].content);
  tks_band_colours_free (colours);
  return n_charts;
}

void
tks_heap_chart_clear (TksHeapChart *self)
{
  tks_heap_analysis_clear (&self->heap);
  g_free ((gpointer) self->content.colours);
}
