#include "analysis/findings/tks-summary.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static gboolean
run_summary (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  /* Its tables are short, and a script that adds up the problems needs them all. */
  invocation->limit = 0;
  if (!tks_invocation_parse (invocation, arguments, NULL, 1, error))
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], &invocation->query,
                                           error);
  if (run == NULL)
    return FALSE;

  g_autoptr (TksReport) report = tks_summary_new (run, invocation->query.range, TKS_FOR_THE_USER);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_summary = {
  "summary",       "FILE",      N_ ("Show what a file holds, with the figures of +RTS -s"),
  TKS_FLAGS_LIMIT, run_summary,
};
