#include "export/html/tks-html.h"

#include "analysis/compare/tks-diff-report.h"
#include "analysis/shapes/tks-survey.h"
#include "base/tks-units.h"

#define MAX_HISTOGRAMS 3

static void
add_time (TksHtml *self, const TksTreeDiff *time)
{
  tks_html_begin_section (self, "time", "Time");
  g_string_append (
      self->text,
      "<p class=\"dim\">Each stack is as wide as on its costlier side. Orange costs more than before, blue less, and grey is noise.</p>");
  tks_html_begin_group (self, time->functions.table, self->view->tree);
  tks_html_add_flame (self, time->both);
  tks_html_end_group (self, "Functions", time->functions.table, G_MAXUINT64);
  tks_html_end_section (self);
}

static void
add_heaps (TksHtml *self, const TksComparison *comparison)
{
  TksHeapChart charts[TKS_N_SIDES];
  guint64 length_ns = 0;

  tks_heap_charts_init (charts, self->view, comparison);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    length_ns = MAX (length_ns,
                     charts[side].content.range.end_ns - charts[side].content.range.start_ns);
  tks_html_begin_section (self, "heap", "Heap");
  tks_html_begin_group (self, comparison->heap.table, NULL);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      tks_html_add_heap_chart (self, &charts[side], side == TKS_BEFORE ? "Before" : "After",
                               length_ns);
      tks_heap_chart_clear (&charts[side]);
    }
  tks_html_end_group (self, "Buckets", comparison->heap.table, self->view->output->max_buckets);
  tks_html_end_section (self);
}

static void
add_histogram (TksHtml *self, const TksRuntimeDiff *runtime, const TksDurationsChange *durations)
{
  g_autoptr (TksTable) bars = tks_runtime_diff_dup_histogram (runtime, durations);
  guint64 most = 1;

  for (gsize row = 0; row < tks_table_count_rows (bars); row++)
    most = MAX (most, MAX (tks_table_look_up (bars, row, "before").amount,
                           tks_table_look_up (bars, row, "after").amount));
  tks_html_append_name (g_string_append (self->text, "<div class=\"card\"><h3>"),
                        durations->name != NULL ? durations->name : "Pauses");
  g_string_append (self->text, "</h3><div class=\"histogram\">");
  for (gsize row = 0; row < tks_table_count_rows (bars); row++)
    {
      double limit_ns = (double) tks_table_get (bars, row, TKS_HISTOGRAM_LIMIT).amount;
      g_autofree char *limit = tks_format_instant (limit_ns, limit_ns);
      guint64 before = tks_table_look_up (bars, row, "before").amount;
      guint64 after = tks_table_look_up (bars, row, "after").amount;

      g_string_append_printf (
          self->text,
          "<div title=\"Up to %s: %" G_GUINT64_FORMAT " before, %" G_GUINT64_FORMAT
          " after\"><i style=\"height:%.0f%%\"></i><i style=\"height:%.0f%%\"></i><span>%s</span></div>",
          limit, before, after, ceil (100 * sqrt (tks_share_of (before, most))),
          ceil (100 * sqrt (tks_share_of (after, most))), limit);
    }
  g_string_append (self->text, "</div></div>\n");
}

static void
add_runtime (TksHtml *self, const TksRuntimeDiff *runtime)
{
  g_autofree guint32 *order = runtime->span_table != NULL
                                  ? tks_table_dup_order (runtime->span_table)
                                  : NULL;

  tks_html_begin_section (self, "runtime", "Runtime");
  g_string_append (
      self->text,
      "<p class=\"dim\">Grey is before, and colour after. A bar’s height is the root of its count.</p><div class=\"row\">");
  if (runtime->pause_table != NULL)
    add_histogram (self, runtime, &runtime->pauses);
  for (gsize i = 0; order != NULL && i < MIN (runtime->spans.len, MAX_HISTOGRAMS); i++)
    add_histogram (self, runtime, &runtime->spans.at[order[i]]);
  g_string_append (self->text, "</div>\n");
  if (runtime->span_table != NULL)
    tks_html_add_table (self, "Spans", runtime->span_table, G_MAXUINT64);
  tks_html_end_section (self);
}

void
tks_html_add_comparison (TksHtml *self, const TksComparison *comparison)
{
  g_autoptr (TksReport) report = tks_diff_report_new (comparison);
  const TksTable *causes = report->sections.at[0].table;

  for (gsize row = 0; row < tks_table_count_rows (causes); row++)
    g_hash_table_add (self->evidence, tks_dup_key (tks_table_find_text (causes, row, "module"),
                                                   tks_table_find_text (causes, row, "name")));
  tks_html_add_verdict (self, report->sections.at);
  tks_html_add_cards (self, report, 1);
  tks_html_end_section (self);
  if (comparison->time.functions.table != NULL)
    add_time (self, &comparison->time);
  if (comparison->heap.table != NULL)
    add_heaps (self, comparison);
  if (comparison->runtime.pause_table != NULL || comparison->runtime.span_table != NULL)
    add_runtime (self, &comparison->runtime);
  if (comparison->census == NULL)
    return;
  tks_html_begin_section (self, "census", "Census");
  tks_html_add_table (self, "Closures", comparison->census, G_MAXUINT64);
  tks_html_add_table (self, "Retainer paths that grew", comparison->paths, G_MAXUINT64);
  tks_html_end_section (self);
}
