#include "analysis/compare/tks-gate.h"
#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "cli/tks-tree-flags.h"

#include <glib/gi18n.h>

typedef struct
{
  char *from[TKS_N_SIDES];
  char *to[TKS_N_SIDES];
  GStrv thresholds;
  gboolean is_relative;
} Flags;

static void
clear_flags (Flags *flags)
{
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_free (flags->from[side]);
      g_free (flags->to[side]);
    }
  g_strfreev (flags->thresholds);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, clear_flags)

static gboolean
check_flags (const TksInvocation *invocation, const Flags *flags, TksSpan ranges[TKS_N_SIDES],
             GError **error)
{
  if (invocation->json && invocation->markdown)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("Give either --json or --markdown"));
  if (!tks_refuse_lanes (invocation, error) || !tks_gate_check_limits (flags->thresholds, error)
      || (flags->thresholds != NULL
          && !tks_invocation_refuse (invocation, TKS_FILTER_FLAGS,
                                     _ ("--fail-above judges the totals of whole runs or ranges"),
                                     error)))
    return FALSE;
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      ranges[side] = invocation->query.range;
      if ((flags->from[side] != NULL
           && !tks_parse_time (flags->from[side], &ranges[side].start_ns, error))
          || (flags->to[side] != NULL
              && !tks_parse_time (flags->to[side], &ranges[side].end_ns, error)))
        return FALSE;
      if (ranges[side].start_ns > ranges[side].end_ns)
        return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                         _ ("A range of time ends before it starts"));
    }
  return TRUE;
}

static gboolean
run_diff (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_auto (Flags) flags = { 0 };
  const GOptionEntry entries[] = {
    { "fail-above", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.thresholds,
      N_ ("Exit with status 3 if a total rises by more than this"), N_ ("METRIC=PERCENT") },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &invocation->markdown,
      N_ ("Print Markdown instead of text") },
    { "relative", 0, 0, G_OPTION_ARG_NONE, &flags.is_relative,
      N_ ("Compare shares of each run’s total") },
    { "before-from", 0, 0, G_OPTION_ARG_FILENAME, &flags.from[TKS_BEFORE],
      N_ ("As --from, for the first file alone"), N_ ("TIME") },
    { "before-to", 0, 0, G_OPTION_ARG_FILENAME, &flags.to[TKS_BEFORE],
      N_ ("As --to, for the first file alone"), N_ ("TIME") },
    { "after-from", 0, 0, G_OPTION_ARG_FILENAME, &flags.from[TKS_AFTER],
      N_ ("As --from, for the second file alone"), N_ ("TIME") },
    { "after-to", 0, 0, G_OPTION_ARG_FILENAME, &flags.to[TKS_AFTER],
      N_ ("As --to, for the second file alone"), N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };
  TksDiffQuery query = { 0 };

  if (!tks_invocation_parse (invocation, arguments, entries, TKS_N_SIDES, error)
      || !check_flags (invocation, &flags, query.ranges, error))
    return FALSE;

  g_autoptr (TksPairing) pairing = tks_input_load_pair (invocation, invocation->files, query.ranges,
                                                        error);
  if (pairing == NULL)
    return FALSE;

  query.query = invocation->query;
  query.is_relative = flags.is_relative;
  g_autoptr (TksComparison) comparison = tks_comparison_new (pairing, &query);
  return tks_comparison_check (comparison, error)
         && (comparison->time.table != NULL || comparison->heap.table != NULL
             || tks_invocation_refuse (invocation, "relative",
                                       _ ("The files have no functions or buckets to compare"),
                                       error))
         && tks_invocation_print (invocation, comparison->report, error)
         && tks_gate_judge (comparison, flags.thresholds, error);
}

const TksCommand tks_command_diff = {
  "diff",          "BEFORE AFTER", N_ ("Rank what changed between two runs"),
  TKS_FLAGS_LIMIT, run_diff,       tks_add_tree_flags,
};
