#include "cli/tks-commands.h"

#include "analysis/compare/tks-gate.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "view/tks-needs.h"

#include <glib/gi18n.h>

static gboolean
run_diff (TksInvocation *invocation, GError **error)
{
  TksView *view = &invocation->view;
  g_auto (GStrv) limits = NULL;
  g_autofree char *grouping = NULL;
  const GOptionEntry entries[] = {
    { "fail-above", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &limits,
      N_ ("Exit with status 3 if a total rises by more than this"), N_ ("METRIC=PERCENT") },
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &grouping,
      N_ ("What a row is; the default is a function"), "function|module|package" },
    G_OPTION_ENTRY_NULL,
  };

  if (!tks_invocation_parse (invocation, entries, TKS_N_SIDES, error)
      || (grouping != NULL && !tks_view_group_frames (view, grouping, error)))
    return FALSE;
  if (limits != NULL)
    g_ptr_array_add (view->typed, (gpointer) "fail-above");
  if (!tks_needs_no_lanes (view, error) || !tks_gate_check_limits (limits, error)
      || (limits != NULL
          && !tks_view_refuse (view, TKS_FILTER_FLAGS,
                               _ ("--fail-above judges the totals of whole runs or ranges"), error))
      || !tks_input_load_pair (invocation, invocation->files, error))
    return FALSE;

  TksDiffQuery query = tks_view_get_diff_query (view);
  g_autoptr (TksComparison) comparison = tks_comparison_new (view->pairing, &query);
  return tks_comparison_check (comparison, error)
         && (comparison->time.table != NULL || comparison->heap.table != NULL
             || tks_view_refuse (view, "relative",
                                 _ ("The files have no functions or buckets to compare"), error))
         && tks_invocation_print (invocation, comparison->report, error)
         && tks_gate_judge (comparison, limits, error);
}

const TksCommand tks_command_diff = {
  "diff",
  "BEFORE AFTER",
  N_ ("Rank what changed between two runs"),
  TKS_REPORT_FLAGS
  "markdown input: " TKS_NAME_FLAGS
  "before-from before-to after-from after-to tree: relative " TKS_TREE_FLAGS TKS_OWNERSHIP_FLAGS,
  run_diff,
};
