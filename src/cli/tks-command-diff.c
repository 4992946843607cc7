#include "analysis/compare/tks-diff-report.h"
#include "analysis/compare/tks-gate.h"
#include "base/tks-enum.h"
#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "view/tks-needs.h"

#include <glib/gi18n.h>

static gboolean
compare_setups (TksInvocation *invocation, GError **error)
{
  g_auto (TksSetups) setups = { 0 };

  if (!tks_view_refuse (
          &invocation->view,
          TKS_TREE_FLAGS TKS_OWNERSHIP_FLAGS
          "fail-above group-by sort relative before-from before-to after-from after-to",
          _ ("More than two set-ups are compared by their totals alone"), error))
    return FALSE;
  for (GStrv path = invocation->files; *path != NULL; path++)
    if (!tks_input_load_setups (invocation, *path, &setups, error))
      return FALSE;

  g_autoptr (TksReport) report = tks_setup_report_new (&setups);

  return tks_invocation_print (invocation, report, error);
}

static gboolean
compare_sides (TksInvocation *invocation, GError **error)
{
  TksView *view = &invocation->view;
  GStrv limits = view->output->limits;

  if (view->tree->order == TKS_FUNCTIONS_BY_NAME)
    return tks_fail_choice (error, "--sort", "self, total", "name");
  if (!tks_needs_no_lanes (view, error) || !tks_gate_check_limits (limits, FALSE, error)
      || (limits != NULL
          && !tks_view_refuse (view, TKS_FILTER_FLAGS,
                               _ ("--fail-above judges the totals of whole runs or ranges"), error))
      || !tks_input_load_pair (invocation, invocation->files, error))
    return FALSE;

  TksDiffQuery query = tks_view_get_diff_query (view);
  g_autoptr (TksComparison) comparison = tks_comparison_new (view->pairing, &query);

  if (!tks_comparison_check (comparison, error)
      || (comparison->time.functions.table == NULL
          && !tks_view_refuse (view, comparison->heap.table != NULL ? "sort" : "sort relative",
                               _ ("The files have no functions or buckets to compare"), error)))
    return FALSE;

  g_autoptr (TksReport) report = tks_diff_report_new (comparison);

  return tks_invocation_print_judged (invocation, report, comparison, error);
}

static gboolean
run_diff (TksInvocation *invocation, GError **error)
{
  g_autofree char *grouping = NULL;
  const GOptionEntry entries[] = {
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &grouping,
      N_ ("What a row is; the default is a function"), "function|module|package" },
    G_OPTION_ENTRY_NULL,
  };

  if (!tks_invocation_parse (invocation, entries, TKS_ANY_NUMBER, error)
      || (grouping != NULL && !tks_view_group_frames (&invocation->view, grouping, error)))
    return FALSE;
  if (grouping != NULL)
    g_ptr_array_add (invocation->view.typed, (gpointer) "group-by");
  if (g_strv_length (invocation->files) < TKS_N_SIDES)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("Give two files or folders of runs, before and after"));
  return (g_strv_length (invocation->files) == TKS_N_SIDES ? compare_sides
                                                           : compare_setups) (invocation, error);
}

const TksCommand tks_command_diff = {
  "diff",
  "BEFORE AFTER [MORE…]",
  N_ ("Say whether a change helped, from two runs or two folders of runs"),
  TKS_REPORT_FLAGS "markdown fail-above input: " TKS_NAME_FLAGS
                   "before-from before-to after-from after-to tree: relative sort " TKS_TREE_FLAGS
                       TKS_OWNERSHIP_FLAGS,
  run_diff,
};
