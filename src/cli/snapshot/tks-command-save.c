#include "base/tks-error.h"
#include "cli/snapshot/tks-snapshot-commands.h"
#include "cli/tks-print.h"
#include "snapshot/tks-capture.h"
#include "snapshot/tks-debuggee.h"

#include <glib/gi18n.h>

#define MAX_PATIENCE_S 86400

static void
keep_result (GObject *source, GAsyncResult *result, gpointer user_data)
{
  *(GAsyncResult **) user_data = g_object_ref (result);
}

static gboolean
print_outcome (TksInvocation *invocation, const TksCaptureOutcome *outcome, GError **error)
{
  g_autoptr (TksReport) report = tks_report_new ();
  g_autofree char *path = g_strdup (invocation->view.output->path);

  tks_options_reset (invocation->view.output, "output");

  if (g_str_equal (path, "-"))
    return TRUE;
  tks_report_begin_section (report, NULL, _ ("Saved"));
  tks_report_add (report, "file", _ ("File"), TKS_CELL_TEXT, TKS_TEXT (path));
  tks_report_add (report, "closures", _ ("Closures"), TKS_CELL_COUNT,
                  TKS_AMOUNT (outcome->n_closures));
  tks_report_add (report, "bytes", _ ("Live size"), TKS_CELL_BYTES, TKS_AMOUNT (outcome->n_bytes));
  tks_report_add (report, "missing", outcome->n_missing > 0 ? _ ("Missing or malformed") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (outcome->n_missing));
  tks_report_add (report, "paused_ns", _ ("Paused for"), TKS_CELL_DURATION,
                  TKS_AMOUNT (outcome->paused_ns));
  return tks_invocation_print (invocation, report, error);
}

static gboolean
run_save (TksInvocation *invocation, GError **error)
{
  gboolean forks = FALSE;
  int patience_s = TKS_DEFAULT_PATIENCE_S;
  const GOptionEntry entries[] = {
    { "fork", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &forks },
    { "timeout", 0, 0, G_OPTION_ARG_INT, &patience_s,
      N_ ("Give up when the program says nothing for this long; the default is 30"),
      N_ ("SECONDS") },
    G_OPTION_ENTRY_NULL,
  };

  if (!tks_invocation_parse (invocation, entries, 1, error))
    return FALSE;
  if (forks)
    return tks_fail (
        error, TKS_ERROR_ARGUMENT, "%s",
        _ ("--fork is withdrawn. ghc-debug forks before it pauses, so the copy of a program that is running Haskell code hangs, and blocks every later snapshot. Leave the flag out"));
  if (g_strcmp0 (invocation->view.output->path, "-") == 0
      && !tks_view_refuse (&invocation->view, "json",
                           _ ("Standard output is taken by the snapshot"), error))
    return FALSE;
  if (invocation->view.output->path == NULL)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("Say where the snapshot goes, with -o FILE"));
  if (patience_s < 1 || patience_s > MAX_PATIENCE_S)
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("--timeout takes from 1 to %d seconds"),
                     MAX_PATIENCE_S);

  /* A file that cannot be written is found out before the program is paused. */
  g_autoptr (GSocketConnectable) address = tks_socket_parse_address (invocation->files[0], error);
  TksOutput *output = address != NULL
                          ? tks_target_open (invocation->view.output->path, TKS_CONTENT_SNAPSHOT,
                                             (const char *[]){ NULL }, error)
                          : NULL;
  if (output == NULL)
    return FALSE;

  g_autoptr (GAsyncResult) result = NULL;
  tks_capture_async (address, (guint) patience_s, output, NULL, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);

  TksCaptureOutcome outcome;
  gboolean is_saved = tks_capture_finish (result, &outcome, error);
  if (outcome.warning != NULL)
    tks_warn ("%s", outcome.warning);
  return is_saved && print_outcome (invocation, &outcome, error);
}

const TksCommand tks_command_save = {
  "save",
  "unix:PATH|tcp:HOST:PORT -o FILE",
  N_ ("Take a snapshot of a running program through its ghc-debug socket"),
  "",
  run_save,
};
