#include "analysis/shapes/tks-search.h"
#include "analysis/time/tks-functions.h"
#include "analysis/time/tks-lost-ticks.h"
#include "analysis/time/tks-time-tree.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "cli/tks-tree-flags.h"

#include <glib/gi18n.h>

static const char *const orders[] = { "self", "total", "name", NULL };

static TksReport *
report_on (const TksTree *tree, const TksRun *run, const TksQuery *query, TksGrouping grouping,
           const char *order, const GRegex *pattern)
{
  TksReport *report = tks_report_new ();
  const TksLegend *legend = &tree->legend;
  guint64 total = tks_tree_get_total (tree);
  g_autofree char *total_text = tks_legend_format (legend, total);
  g_autoptr (TksMatches) matches = pattern != NULL ? tks_matches_new (tree, pattern) : NULL;
  TksTable *table = tks_function_table_new (tree, grouping,
                                            matches != NULL ? matches->frames : NULL);

  tks_report_begin_section (report, NULL, _ ("Costliest functions"));
  tks_report_add (report, "unit", NULL, TKS_CELL_TEXT, TKS_TEXT (tks_unit_get_key (legend->unit)));
  tks_report_add (report, NULL, _ ("Total"), TKS_CELL_TEXT, TKS_TEXT (total_text));
  if (legend->is_estimated)
    tks_report_note (report, tks_legend_explain_estimate ());
  tks_report_add (report, "estimated", NULL, TKS_CELL_FLAG, TKS_AMOUNT (legend->is_estimated));
  tks_report_add (report, "total", legend->sample_ns > 0 ? _ ("Samples") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (total));
  tks_report_add (report, "interval_ns", NULL, TKS_CELL_DURATION,
                  tks_cell_unless_zero (legend->sample_ns));
  if (legend->sample_ns > 0)
    tks_report_lost_ticks (report, run, query->range);
  if (matches != NULL)
    {
      g_autofree char *matched_text = tks_tree_format_weight (tree, matches->weight);
      tks_report_add (report, "matched", NULL, TKS_CELL_COUNT, TKS_AMOUNT (matches->weight));
      tks_report_add (report, NULL, _ ("Matched"), TKS_CELL_TEXT, TKS_TEXT (matched_text));
    }
  tks_table_set_order (table, order);
  tks_report_set_table (report, "rows", table);
  return report;
}

static gboolean
run_top (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_autofree char *grouping_name = NULL;
  g_autofree char *order_name = NULL;
  g_autofree char *search = NULL;
  const GOptionEntry entries[] = {
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &grouping_name,
      N_ ("What a row is; the default is a function"), "function|module|file" },
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &order_name,
      N_ ("Rank rows by this; the default is self"), "self|total|name" },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &search,
      N_ ("List only the functions that match, and give their share"), N_ ("REGEX") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GRegex) pattern = NULL;
  int grouping;
  int order;

  if (!tks_invocation_parse (invocation, arguments, entries, 1, error)
      || !tks_refuse_lanes (invocation, error)
      || (grouping = tks_parse_choice ("--group-by", grouping_name, tks_grouping_names, error)) < 0
      || (order = tks_parse_choice ("--sort", order_name, orders, error)) < 0
      || (search != NULL && (pattern = tks_pattern_new (search, TRUE, error)) == NULL))
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], &invocation->query,
                                           error);
  if (run == NULL || !tks_check_tree_flags (invocation, run, &invocation->query, error))
    return FALSE;

  g_autoptr (TksTree) tree = tks_time_tree_new (run, &invocation->query);
  g_autoptr (TksReport) report = report_on (tree, run, &invocation->query, (TksGrouping) grouping,
                                            orders[order], pattern);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_top = {
  "top", "FILE", N_ ("List the costliest functions"), TKS_FLAGS_LIMIT, run_top, tks_add_tree_flags,
};
