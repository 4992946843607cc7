#include "analysis/findings/tks-advice.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static gboolean
run_runtime (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  if (!tks_invocation_parse (invocation, arguments, NULL, 1, error))
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], &invocation->query,
                                           error);
  if (run == NULL)
    return FALSE;
  if (!tks_run_has_schedule (run))
    return tks_advice_fail (tks_advise_on_runtime (run), error);

  g_autoptr (TksSchedule) schedule = tks_schedule_new (run, FALSE);
  g_autoptr (TksReport) report = tks_runtime_report_new (schedule, invocation->query.range);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_runtime = {
  "runtime",       "FILE",      N_ ("List GC pauses, capabilities, threads, sparks and spans"),
  TKS_FLAGS_LIMIT, run_runtime,
};
