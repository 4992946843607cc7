#include "analysis/tks-time-tree.h"
#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "export/tks-folded.h"

#include <glib/gi18n.h>

static gboolean
run_export (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  if (!tks_invocation_parse (invocation, arguments, NULL, 2, error)
      || tks_parse_choice ("export", invocation->files[0], (const char *[]){ "folded", NULL },
                           error)
             < 0)
    return FALSE;
  if (invocation->json)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("An export has its own format, so --json does not apply"));

  const TksQuery *query = &invocation->query;
  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[1], &invocation->query,
                                           error);
  if (run == NULL || !tks_time_query_check (run, query, error))
    return FALSE;

  g_autoptr (TksTree) tree = tks_time_tree_new (run, query);
  g_autoptr (TksOutput) output = tks_invocation_open_output (invocation, error);
  return output != NULL
         && tks_export_folded (
             tree, tks_run_get_profile (run, query->source) == &run->sampled_stacks, output, error)
         && tks_output_finish (output, error);
}

const TksCommand tks_command_export = {
  "export", "folded FILE", N_ ("Write the call stacks for other tools"), TKS_FLAGS_TREE, run_export,
};
