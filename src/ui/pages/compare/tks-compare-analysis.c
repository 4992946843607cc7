/* Works a comparison out in the background, and shows it. */

#include "ui/pages/compare/tks-compare-page-private.h"
#include "ui/widgets/tks-actions.h"
#include "ui/widgets/tks-section-view.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

#include <glib/gi18n.h>

/* Leaves a little room above the higher of the two heap charts. */
#define HEADROOM 1.05

static void
analyse (TksCompareAnalysis *self)
{
  if (self->pairing == NULL)
    self->pairing = tks_pairing_new (self->runs[TKS_BEFORE], self->runs[TKS_AFTER],
                                     TKS_SOURCE_DEFAULT);
  if (self->comparison == NULL)
    self->comparison = tks_comparison_new (self->pairing, &self->query);

  const TksComparison *comparison = self->comparison;
  const TksTable *table = self->view == TKS_COMPARE_HEAPS ? comparison->heap.table
                                                          : comparison->time.table;
  if (table == NULL)
    return;
  self->rows = tks_table_filter (table, self->pattern);
  if (self->view != TKS_COMPARE_HEAPS && self->pattern != NULL)
    self->matches = tks_matches_new (comparison->time.both, self->pattern);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES && self->view == TKS_COMPARE_HEAPS; side++)
    self->series[side] = tks_series_new (comparison->heap.stats[side],
                                         &(TksBandOptions){ TKS_DEFAULT_BANDS });
}

void
tks_compare_analysis_clear (TksCompareAnalysis *self)
{
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_clear_object (&self->runs[side]);
      g_clear_pointer (&self->series[side], tks_series_unref);
    }
  tks_query_clear (&self->query.query);
  g_clear_pointer (&self->pattern, g_regex_unref);
  g_clear_object (&self->pairing);
  g_clear_pointer (&self->comparison, tks_comparison_unref);
  g_clear_pointer (&self->rows, tks_table_unref);
  g_clear_pointer (&self->matches, tks_matches_unref);
}

static void
show_totals (TksComparePage *self)
{
  const TksReport *report = self->shown.comparison->report;

  tks_remove_children (self->totals);
  for (gsize i = 0; i < report->sections.len; i++)
    {
      TksSection section = report->sections.at[i];

      /* Ranked rows have the table to themselves. */
      if (section.key != NULL)
        section.table = NULL;

      GtkWidget *view = tks_section_view_new (&section);
      if (view != NULL)
        gtk_box_append (self->totals, view);
    }
}

static void
show_heaps (TksComparePage *self)
{
  const TksCompareAnalysis *shown = &self->shown;
  TksSpan spans[TKS_N_SIDES];
  guint64 longest_ns = 0;
  guint64 peak_bytes = 0;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      const TksCensus *peak = shown->comparison->heap.stats[side]->peak;

      spans[side] = tks_span_clamp (shown->query.ranges[side],
                                    tks_run_get_span (shown->runs[side]));
      longest_ns = MAX (longest_ns, spans[side].end_ns - spans[side].start_ns);
      peak_bytes = MAX (peak_bytes, peak != NULL ? peak->total_bytes : 0);
    }
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      TksAreaContent content = { shown->series[side], .markers = &shown->runs[side]->markers,
                                 .range = spans[side],
                                 .kind = shown->query.is_relative ? TKS_CHART_NORMALISED
                                                                  : TKS_CHART_STACKED,
                                 .fixed_top_bytes = HEADROOM * (double) peak_bytes };

      if (!tks_actions_get (self->actions, "stretched"))
        content.range.end_ns = content.range.start_ns
                               + MIN (longest_ns, G_MAXUINT64 - content.range.start_ns);
      tks_area_view_set_session (self->areas[side],
                                 tks_compare_side_get_session (self->sides[side]));
      tks_area_view_set_content (self->areas[side], &content);
    }
}

static void
show_view (TksComparePage *self)
{
  static const char *const view_pages[] = { "difference", "flames", "heaps" };
  const TksCompareAnalysis *shown = &self->shown;

  gtk_stack_set_visible_child_name (self->views,
                                    shown->rows != NULL ? view_pages[shown->view] : "nothing");
  gtk_widget_set_visible (GTK_WIDGET (self->table), shown->rows != NULL);
  if (shown->rows != NULL)
    tks_table_view_set_table (self->table, shown->rows);
  if (shown->rows != NULL && shown->view == TKS_COMPARE_HEAPS)
    show_heaps (self);
  else
    for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
      tks_area_view_forget (self->areas[side]);
  if (shown->rows == NULL || shown->view == TKS_COMPARE_HEAPS)
    return;

  tks_flame_view_set_tree (self->difference, shown->comparison->time.both, shown->matches);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_flame_view_set_tree (self->flames[side], shown->comparison->time.sides[side],
                             shown->matches);
}

static void
show_analysis (TksComparePage *self, TksCompareAnalysis *answer)
{
  TksCompareAnalysis previous = self->shown;

  tks_job_keep (&self->shown, answer);
  gtk_stack_set_visible_child_name (self->states, "comparison");
  if (self->shown.comparison != previous.comparison)
    show_totals (self);
  show_view (self);
  if (previous.pairing == NULL || self->shown.view != previous.view)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->shown.pairing == previous.pairing)
    return;

  tks_compare_page_list_markers (self);
  if (self->shown.comparison->time.table == NULL && self->shown.comparison->heap.table != NULL
      && self->shown.view != TKS_COMPARE_HEAPS)
    {
      tks_actions_set (self->actions, "view", TKS_COMPARE_HEAPS);
      tks_page_invalidate (TKS_PAGE (self));
    }
}

static const TksJobKind compare_job = { TKS_JOB_STEPS (TksCompareAnalysis, analyse, show_analysis,
                                                       tks_compare_analysis_clear) };

void
tks_compare_page_ask (TksComparePage *self)
{
  const TksCompareAnalysis *shown = &self->shown;
  TksCompareAnalysis question = {
    .query = { tks_query_copy (&self->query),
               .is_relative = tks_actions_get (self->actions, "relative"), .wants_trees = TRUE },
    .view = (TksCompareView) tks_actions_get (self->actions, "view"),
    .pattern = tks_search_entry_dup_pattern (self->search_entry, FALSE),
  };
  gboolean has_same_runs = TRUE;
  gboolean has_same_ranges = TRUE;

  question.query.query.built_ins = (TksBuiltIns) tks_actions_get (self->actions, "built-ins");
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      TksSession *session = tks_compare_side_get_session (self->sides[side]);

      question.runs[side] = g_object_ref (tks_session_get_run (session));
      question.query.ranges[side] = tks_session_get_selection (session);
      has_same_runs &= question.runs[side] == shown->runs[side];
      has_same_ranges &= tks_span_equal (question.query.ranges[side], shown->query.ranges[side]);
    }
  if (has_same_runs)
    question.pairing = g_object_ref (shown->pairing);
  if (has_same_runs && has_same_ranges && question.query.is_relative == shown->query.is_relative
      && tks_query_equal (&question.query.query, &shown->query.query))
    question.comparison = tks_comparison_ref (shown->comparison);
  tks_job_submit (self, &compare_job, &question);
}
