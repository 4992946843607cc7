#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-commands.h"
#include "cli/tks-print.h"
#include "cli/tune/tks-tune-report.h"
#include "export/tks-target.h"
#include "record/tks-plan.h"

#include <glib/gi18n.h>

static gboolean
read_build (const char *const *command, TksGhcBuild *build, GError **error)
{
  g_autofree char *path = g_find_program_in_path (command[0]);

  if (path == NULL)
    return tks_fail (error, TKS_ERROR_NO_DATA, _ ("%s: there is no such program"), command[0]);

  g_autoptr (TksPlan) plan = tks_plan_new (path, command, NULL, ".",
                                           &(TksWishes){ .without_log = TRUE });

  *build = plan->build;
  if (!build->is_haskell || tks_is_launcher (path, command, TRUE))
    return tks_fail (
        error, TKS_ERROR_NO_DATA,
        _ ("%s is not the Haskell program itself. Give its executable, which “cabal list-bin” or “stack exec which” finds"),
        command[0]);
  return build->rts_options >= TKS_RTS_OPTIONS_ALL
         || tks_fail (
             error, TKS_ERROR_NO_DATA,
             _ ("%s does not accept flags for its runtime. Link it with “ghc-options: -rtsopts”"),
             command[0]);
}

static gboolean
run_tune (TksInvocation *invocation, GError **error)
{
  g_option_context_set_strict_posix (invocation->context, TRUE);
  if (!tks_invocation_parse (invocation, NULL, TKS_ANY_NUMBER, error))
    return FALSE;

  g_auto (TksTuner) tuner = { (const char *const *) invocation->files,
                              .goal = invocation->record->goal, invocation->record->budget_ns };
  g_autofree char *budget = tks_format_duration ((double) tuner.budget_ns);

  if (tuner.command[0] == NULL)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("Give a program to run, after --"));
  if (tuner.budget_ns == 0)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("--budget must be longer than 0"));
  if (!read_build (tuner.command, &tuner.build, error))
    return FALSE;

  /* A wrong -o must not come out only after the search. */
  g_autoptr (TksOutput) trial = tks_target_open (invocation->view.output->path, TKS_CONTENT_REPORT,
                                                 tuner.command, error);

  if (trial == NULL)
    return FALSE;
  g_clear_pointer (&trial, tks_output_free);
  tks_warn (
      _ ("This runs %s many times, for up to %s, with all that it does to files or the network. Ctrl+C stops it and shows what is known."),
      tuner.command[0], budget);
  if (!tks_tuner_run (&tuner, error))
    return FALSE;

  g_autoptr (TksReport) report = tks_tune_report_new (&tuner, !invocation->view.output->is_json);

  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_tune = {
  "tune",
  "-- PROGRAM [ARGUMENT…]",
  N_ ("Run a program many times, to find the best flags for its runtime"),
  "record: goal budget",
  run_tune,
};
