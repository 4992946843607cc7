/* Works a comparison out in the background, and shows it. */

#include "analysis/compare/tks-diff-report.h"

#include "ui/pages/compare/tks-compare-page-private.h"
#include "ui/widgets/tks-histogram-view.h"
#include "ui/widgets/tks-section-view.h"
#include <glib/gi18n.h>

static const TksTable *
get_rows (const TksComparison *comparison, TksCompareView charts)
{
  const TksRuntimeDiff *runtime = &comparison->runtime;

  if (charts == TKS_COMPARE_RUNTIME)
    return runtime->span_table != NULL ? runtime->span_table : runtime->pause_table;
  return charts == TKS_COMPARE_HEAPS ? comparison->heap.table : comparison->time.functions.table;
}

static void
analyse (TksCompareAnalysis *self)
{
  TksView *view = &self->view;

  if (view->pairing == NULL)
    view->pairing = tks_pairing_new (self->runs[TKS_BEFORE], self->runs[TKS_AFTER],
                                     view->tree->query.kind);
  if (self->comparison == NULL)
    {
      tks_view_compare (view, &self->comparison, NULL);
      self->report = tks_diff_report_new (self->comparison);
    }

  const TksComparison *comparison = self->comparison;
  const TksTable *table = get_rows (comparison, self->charts);

  if (table == NULL || tks_job_is_cancelled ())
    return;
  self->rows = tks_table_filter (table, self->pattern);
  if (self->charts < TKS_COMPARE_HEAPS && self->pattern != NULL)
    self->matches = tks_matches_new (comparison->time.both, self->pattern);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES && self->charts == TKS_COMPARE_HEAPS; side++)
    self->heaps[side] = tks_view_chart_heap (view, comparison, side);
}

void
tks_compare_analysis_clear (TksCompareAnalysis *self)
{
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_clear_object (&self->runs[side]);
      tks_heap_analysis_clear (&self->heaps[side]);
    }
  tks_view_clear (&self->view);
  g_clear_pointer (&self->pattern, g_regex_unref);

  g_clear_pointer (&self->comparison, tks_comparison_unref);
  g_clear_pointer (&self->report, tks_report_free);
  g_clear_pointer (&self->rows, tks_table_unref);
  g_clear_pointer (&self->matches, tks_matches_unref);
}

static void
show_report (TksComparePage *self)
{
  const TksReport *report = self->shown.report;
  const TksSection *outcome = report->sections.at;
  g_autofree char *first_part = g_strndup (outcome->verdict, outcome->gist_length);
  g_autofree char *gist = tks_printable (first_part);
  g_autofree char *causes = tks_printable (outcome->verdict + outcome->gist_length);

  gtk_label_set_text (self->verdict_label, gist);
  gtk_label_set_text (self->causes_label, g_strchug (causes));
  gtk_widget_set_visible (GTK_WIDGET (self->causes_label), *causes != '\0');
  tks_widget_show_trend (self->outcome, outcome->trend);
  gtk_label_set_text (
      self->key_label,
      tks_comparison_is_of_single_runs (self->shown.comparison)
          ? _ ("Orange costs more than before, and blue less. Grey is within sampling noise")
          : _ (
              "The first run of each side. Orange costs more than before, blue less, and grey is noise"));
  tks_remove_children (self->totals);
  for (gsize i = 0; i < report->sections.len; i++)
    {
      TksSection section = report->sections.at[i];

      /* Ranked rows have the table to themselves. */
      if (section.table != NULL && !section.table->is_whole)
        section.table = NULL;

      GtkWidget *view = tks_section_view_new (&section);

      if (view != NULL)
        gtk_box_append (self->totals, view);
    }
}

static void
add_histogram (TksComparePage *self, const char *title, const TksDurationsChange *durations,
               TksTone tone)
{
  g_autoptr (TksTable) histogram = tks_runtime_diff_dup_histogram (&self->shown.comparison->runtime,
                                                                   durations);
  g_autofree char *printable = tks_printable (title);

  if (tks_table_count_rows (histogram) == 0)
    return;

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *heading = tks_label_new (printable, "heading");
  GtkWidget *chart = tks_histogram_view_new (histogram, tone);

  gtk_label_set_ellipsize (GTK_LABEL (heading), PANGO_ELLIPSIZE_END);
  gtk_widget_set_vexpand (chart, TRUE);
  gtk_box_append (GTK_BOX (box), heading);
  gtk_box_append (GTK_BOX (box), chart);
  gtk_box_append (self->histograms, box);
}

void
tks_compare_page_show_histograms (TksComparePage *self)
{
  const TksRuntimeDiff *runtime = &self->shown.comparison->runtime;
  guint32 span = tks_table_view_get_picked (self->page.table);

  tks_remove_children (self->histograms);
  add_histogram (self, _ ("Pauses"), &runtime->pauses, TKS_TONE_GC);
  if (runtime->spans.len == 0)
    return;

  g_autofree guint32 *order = tks_table_dup_order (runtime->span_table);

  span = span < runtime->spans.len ? span : order[0];
  add_histogram (self, runtime->spans.at[span].name, &runtime->spans.at[span], TKS_TONE_BLUE);
}

static void
show_heaps (TksComparePage *self)
{
  TksAreaContent contents[] = { tks_area_content_of (&self->shown.heaps[TKS_BEFORE]),
                                tks_area_content_of (&self->shown.heaps[TKS_AFTER]) };
  guint64 longest_ns = 0;

  tks_area_contents_share_top (&contents[TKS_BEFORE], &contents[TKS_AFTER]);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    longest_ns = MAX (longest_ns, contents[side].range.end_ns - contents[side].range.start_ns);

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      TksSpan *range = &contents[side].range;

      if (!self->options->is_stretched)
        range->end_ns = range->start_ns + MIN (longest_ns, G_MAXUINT64 - range->start_ns);
      tks_area_view_set_session (self->areas[side],
                                 tks_compare_side_get_session (self->sides[side]));
      tks_area_view_set_content (self->areas[side], &contents[side]);
    }
}

static void
show_view (TksComparePage *self)
{
  static const char *const view_pages[] = { "difference", "flames", "heaps", "runtime" };
  const TksCompareAnalysis *shown = &self->shown;

  gtk_stack_set_visible_child_name (self->views,
                                    shown->rows != NULL ? view_pages[shown->charts] : "nothing");
  gtk_widget_set_visible (GTK_WIDGET (self->page.table), shown->rows != NULL);
  if (shown->rows != NULL)
    tks_table_view_set_table (self->page.table, shown->rows);
  if (shown->rows != NULL && shown->charts == TKS_COMPARE_HEAPS)
    show_heaps (self);
  else
    for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
      tks_area_view_forget (self->areas[side]);
  if (shown->rows != NULL && shown->charts == TKS_COMPARE_RUNTIME)
    tks_compare_page_show_histograms (self);
  if (shown->rows == NULL || shown->charts >= TKS_COMPARE_HEAPS)
    return;

  tks_flame_view_set_tree (self->difference, shown->comparison->time.both, shown->matches);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_flame_view_set_tree (self->flames[side], shown->comparison->time.sides[side],
                             shown->matches);
}

static void
choose_charts (TksComparePage *self)
{
  for (TksCompareView charts = 0; charts <= TKS_COMPARE_RUNTIME && self->shown.rows == NULL;
       charts++)
    if (get_rows (self->shown.comparison, charts) != NULL)
      {
        g_object_set (self->options, "charts", charts, NULL);
        return;
      }
}

static void
show_analysis (TksComparePage *self, TksCompareAnalysis *answer)
{
  TksCompareAnalysis previous = self->shown;
  g_autoptr (GError) error = NULL;

  if (!tks_comparison_check (answer->comparison, &error))
    {
      tks_status_page_set_text (self->failure_page, error->message);
      gtk_stack_set_visible_child_name (self->states, "failure");
      return;
    }
  tks_job_keep (&self->shown, answer);
  gtk_stack_set_visible_child_name (self->states, "comparison");
  if (self->shown.report != NULL)
    show_report (self);
  if (get_rows (self->shown.comparison, self->shown.charts)
          != get_rows (self->shown.comparison, previous.charts)
      || self->shown.view.pairing != previous.view.pairing)
    {
      tks_table_view_pick (self->page.table, TKS_NONE);
      tks_source_pane_show (self->source, "", NULL, NULL);
    }
  show_view (self);
  if (previous.view.pairing == NULL || self->shown.charts != previous.charts)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->shown.view.pairing == previous.view.pairing)
    return;
  tks_compare_page_list_markers (self);
  choose_charts (self);
}

static const TksJobKind compare_job = { TKS_JOB_STEPS (TksCompareAnalysis, analyse, show_analysis,
                                                       tks_compare_analysis_clear) };

TksView
tks_compare_page_dup_view (TksComparePage *self)
{
  TksSession *before = tks_compare_side_get_session (self->sides[TKS_BEFORE]);
  TksSession *after = tks_compare_side_get_session (self->sides[TKS_AFTER]);
  TksView view = tks_view_new ();

  view.run = g_object_ref (tks_session_get_run (before));
  view.range = tks_session_get_selection (before);
  view.after_range = tks_session_get_selection (after);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    if (tks_compare_side_get_more (self->sides[side]) != NULL)
      view.more[side] = g_ptr_array_ref (tks_compare_side_get_more (self->sides[side]));
  view.heap->chart = self->options->is_relative ? TKS_CHART_NORMALISED : TKS_CHART_STACKED;
  tks_view_set_options (view.tree, self->options);
  if (view.run == self->shown.runs[TKS_BEFORE]
      && tks_session_get_run (after) == self->shown.runs[TKS_AFTER])
    tks_view_set_pairing (&view, self->shown.view.pairing, tks_session_get_name (before),
                          tks_session_get_name (after));
  return view;
}

static gboolean
is_same_question (const TksView *a, const TksView *b)
{
  TksDiffQuery left = tks_view_get_diff_query (a);
  TksDiffQuery right = tks_view_get_diff_query (b);

  return tks_query_equal (&left.query, &right.query)
         && tks_span_equal (a->after_range, b->after_range) && left.is_relative == right.is_relative
         && left.ranks_by_total == right.ranks_by_total
         && memcmp (left.more, right.more, sizeof left.more) == 0;
}

void
tks_compare_page_ask (TksComparePage *self)
{
  TksCompareAnalysis question = { .view = tks_compare_page_dup_view (self),
                                  self->options->charts,
                                  tks_page_dup_pattern (self) };

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    question.runs[side] = g_object_ref (
        tks_session_get_run (tks_compare_side_get_session (self->sides[side])));
  if (question.view.pairing != NULL && is_same_question (&question.view, &self->shown.view))
    question.comparison = tks_comparison_ref (self->shown.comparison);
  tks_page_submit (self, &compare_job, &question);
}
