#include "cli/tks-record-answer.h"

#include "analysis/findings/tks-summary.h"
#include "cli/tks-print.h"
#include "import/tks-loader.h"

#include <glib/gi18n.h>
#include <stdio.h>

static gboolean
print_report (const TksReport *report, gboolean as_json, GError **error)
{
  g_autoptr (TksOutput) output = tks_output_open (as_json ? "-" : "/dev/stderr", TKS_MODE_ANY,
                                                  error);

  return output != NULL
         && (as_json ? tks_report_write_json : tks_report_write_text) (report, 0, output, error)
         && tks_output_finish (output, error);
}

static void
report_plan (TksReport *report, const TksPlan *plan)
{
  g_autofree char *program = tks_plan_describe_program (plan);
  g_autofree char *recording = tks_plan_describe_recording (plan);
  g_autofree char *reasons = g_strjoinv (" ", (GStrv) plan->reasons->pdata);

  tks_report_add (report, "executable", _ ("Executable"), TKS_CELL_TEXT, TKS_TEXT (program));
  tks_report_add (report, "ghc_version", NULL, TKS_CELL_TEXT, TKS_TEXT (plan->build.version));
  tks_report_add (report, "rts", NULL, TKS_CELL_TEXT, TKS_TEXT (plan->build.way));
  tks_report_add (report, "records", _ ("Records"), TKS_CELL_TEXT, TKS_TEXT (recording));
  tks_report_add (report, "reasons", _ ("Note"), TKS_CELL_TEXT, TKS_TEXT (reasons));
}

/* Its lines stand alone, ready to be pasted. */
static void
print_advice (const TksPlan *plan)
{
  g_autofree char *lines = NULL;
  g_autofree char *advice = tks_plan_advise (plan, &lines);

  if (advice != NULL)
    fprintf (stderr, "\n%s:\n%s\n", advice, g_strchomp (lines));
}

gboolean
tks_print_plan (const TksPlan *plan, gboolean as_json, GError **error)
{
  g_autoptr (TksReport) report = tks_report_new ();
  g_autofree char *lines = NULL;
  g_autofree char *advice = plan != NULL ? tks_plan_advise (plan, &lines) : NULL;

  tks_report_begin_section (report, NULL, _ ("Recording"));
  if (plan != NULL)
    report_plan (report, plan);
  else
    tks_report_add (
        report, "reasons", _ ("Note"), TKS_CELL_TEXT,
        TKS_TEXT (_ (
            "It is a build tool. The Haskell program that it starts is recorded; give that one to see what it allows.")));
  tks_report_add (report, "advice", NULL, TKS_CELL_TEXT, TKS_TEXT (advice));
  tks_report_add (report, "cabal_project", NULL, TKS_CELL_TEXT, TKS_TEXT (lines));
  if (!print_report (report, as_json, error))
    return FALSE;
  if (plan != NULL && !as_json)
    print_advice (plan);
  return TRUE;
}

void
tks_print_answer (const TksRecorder *recorder, const char *path)
{
  if (recorder->subject == NULL)
    {
      tks_warn ("%s", _ ("No Haskell program was started, so nothing is recorded"));
      return;
    }

  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (TksRun) run = tks_load_file (file, &(TksLoadOptions){ 0 }, NULL, NULL);
  g_autoptr (TksReport) report = run != NULL ? tks_brief_new (run) : tks_report_new ();
  g_autofree char *command = tks_join_arguments ((const char *[]){ "thunkscope", path }, 2);
  g_autofree char *printable = tks_printable (command);

  if (run == NULL)
    tks_report_begin_section (report, NULL, _ ("Recording"));
  report_plan (report, recorder->subject->plan);
  if (run != NULL && run->problems.len > 0)
    {
      g_autofree char *problem = tks_problem_dup_message (&run->problems.at[0]);

      tks_report_add (report, NULL, _ ("Problem"), TKS_CELL_TEXT, TKS_TEXT (problem));
    }
  tks_report_add (report, NULL, _ ("Other Haskell programs, not recorded"), TKS_CELL_COUNT,
                  tks_cell_unless_zero (recorder->n_passed_over));
  fputc ('\n', stderr);
  print_report (report, FALSE, NULL);
  print_advice (recorder->subject->plan);
  fprintf (stderr, _ ("\nOpen it with: %s\n"), printable);
}
