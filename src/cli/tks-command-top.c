#include "analysis/tks-advice.h"
#include "analysis/tks-functions.h"
#include "analysis/tks-time-tree.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static TksReport *
report_on (const TksTree *tree)
{
  TksReport *report = tks_report_new ();
  const TksLegend *legend = &tree->legend;
  guint64 total = tks_tree_get_total (tree);
  TksTable *table = tks_function_table_new (tree, NULL);

  tks_report_begin_section (report, NULL, _ ("Costliest functions"));
  tks_report_add (report, "unit", NULL, TKS_CELL_TEXT, TKS_TEXT (tks_unit_get_key (legend->unit)));
  tks_report_add (report, NULL, _ ("Total"), tks_legend_get_cell_type (legend),
                  tks_legend_to_cell (legend, total));
  tks_report_add (report, "total", legend->sample_ns > 0 ? _ ("Samples") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (total));
  tks_report_add (report, "interval_ns", NULL, TKS_CELL_DURATION,
                  tks_cell_unless_zero (legend->sample_ns));
  tks_report_set_table (report, "rows", table);
  return report;
}

static gboolean
run_top (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  if (!tks_invocation_parse (invocation, arguments, NULL, 1, error))
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], FALSE,
                                           &invocation->query, error);
  if (run == NULL)
    return FALSE;
  if (run->cost_centres.samples.len == 0)
    return tks_advice_fail (tks_advise_on_time (run), error);

  g_autoptr (TksTree) tree = tks_time_tree_new (run, &invocation->query);
  g_autoptr (TksReport) report = report_on (tree);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_top = {
  "top", "FILE", N_ ("List the costliest functions"), TKS_FLAGS_LIMIT | TKS_FLAGS_TREE, run_top,
};
