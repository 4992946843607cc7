#include "view/reports/tks-reports.h"

#include "analysis/findings/tks-nameless.h"
#include "analysis/shapes/tks-search.h"
#include "analysis/time/tks-lost-ticks.h"
#include "analysis/time/tks-time-tree.h"
#include "view/tks-enums.h"

#include <glib/gi18n.h>

TksReport *
tks_top_report_new (const TksView *view, GError **error)
{
  TksQuery query = tks_view_get_query (view);
  g_autoptr (TksTree) tree = tks_time_tree_new (view->run, &query);
  g_autoptr (GRegex) pattern = tks_options_dup_pattern (view->tree, NULL);
  TksReport *report = tks_report_new ();
  const TksLegend *legend = &tree->legend;
  guint64 total = tks_tree_get_total (tree);
  g_autofree char *total_text = tks_legend_format (legend, total);
  g_autoptr (TksMatches) matches = pattern != NULL ? tks_matches_new (tree, pattern) : NULL;
  TksTable *table = tks_function_table_new (tree, view->tree->grouping,
                                            matches != NULL ? matches->frames : NULL);

  tks_report_begin_section (report, NULL, _ ("Costliest functions"));
  tks_report_add (report, "unit", NULL, TKS_CELL_TEXT, TKS_TEXT (tks_unit_get_key (legend->unit)));
  tks_report_add (report, NULL, _ ("Total"), TKS_CELL_TEXT, TKS_TEXT (total_text));
  if (legend->is_estimated)
    tks_report_note (report, tks_legend_explain_estimate ());
  tks_report_add (report, "estimated", NULL, TKS_CELL_FLAG, TKS_AMOUNT (legend->is_estimated));
  tks_report_add (report, "total", tks_legend_has_ticks (legend) ? _ ("Samples") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (total));
  tks_report_add (report, "interval_ns", NULL, TKS_CELL_DURATION,
                  tks_cell_unless_zero (legend->sample_ns));
  if (tks_legend_has_ticks (legend))
    tks_report_lost_ticks (report, view->run, view->range);
  if (tks_run_get_profile (view->run, query.kind)->has_places)
    tks_report_nameless (report, view->run);
  if (matches != NULL)
    {
      g_autofree char *matched_text = tks_tree_format_weight (tree, matches->weight);
      tks_report_add (report, "matched", NULL, TKS_CELL_COUNT, TKS_AMOUNT (matches->weight));
      tks_report_add (report, NULL, _ ("Matched"), TKS_CELL_TEXT, TKS_TEXT (matched_text));
    }
  tks_table_set_order (table, tks_enum_get_nick (TKS_TYPE_FUNCTION_ORDER, view->tree->order));
  tks_report_set_table (report, "rows", table);
  return report;
}
