#include "analysis/findings/tks-nameless.h"

#include <glib/gi18n.h>

char *
tks_run_explain_addresses (const TksRun *run)
{
  static const char *const causes[] = {
    [TKS_NO_EXECUTABLE] = N_ ("the executable that would name them was not found"),
    [TKS_OTHER_BUILD] = N_ ("the executable has been rebuilt since, and its names would be wrong"),
    [TKS_NOT_IN_EXECUTABLE] = N_ (
        "they lie in shared libraries whose place is unknown. A build without -dynamic names them"),
  };
  guint count = run->names.n_nameless;

  if (count == 0 || run->names.is_raw)
    return NULL;
  return g_strdup_printf (
      ngettext ("%u address has no name: %s", "%u addresses have no name: %s", count), count,
      _ (causes[run->names.cause]));
}

const char *
tks_run_explain_private (const TksRun *run)
{
  if (run->names.n_private == 0)
    return NULL;
  if (tks_program_predates (&run->program, 9, 2))
    return _ (
        "A <private> function has no symbol, and is shown with the function next to it. A build with -g names those of your own code");
  return _ (
      "A <private> function has no symbol, and is shown with the function next to it. A build with -fexpose-internal-symbols names those of your own code");
}

void
tks_report_nameless (TksReport *report, const TksRun *run)
{
  g_autofree char *addresses = tks_run_explain_addresses (run);
  g_autofree char *advice =
      addresses != NULL && run->names.cause != TKS_NOT_IN_EXECUTABLE ? g_strdup_printf (
          _ ("%s. Give the one that ran with --executable, or a map with --ipedb"), addresses)
                                                                     : g_strdup (addresses);

  tks_report_add (report, "nameless", _ ("Nameless"), TKS_CELL_TEXT, TKS_TEXT (advice));
  tks_report_add (report, NULL, _ ("Private"), TKS_CELL_TEXT,
                  TKS_TEXT (tks_run_explain_private (run)));
}
