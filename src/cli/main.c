#include "analysis/compare/tks-gate.h"
#include "base/tks-error.h"
#include "base/tks-locale.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "config.h"
#include "snapshot/tks-relay.h"
#include "view/reports/tks-reports.h"

#include <glib/gi18n.h>
#include <stdio.h>

enum
{
  EXIT_DONE,
  EXIT_BAD_INPUT,
  EXIT_BAD_USAGE,
  EXIT_EXCEEDED,
};

static gboolean
run_report (TksInvocation *invocation, GError **error)
{
  const TksReportKind *kind = tks_reports;

  while (!g_str_equal (kind->name, invocation->arguments[0]))
    kind++;
  tks_invocation_add_flags (invocation, kind->flags);
  if (kind->shows_all_rows)
    g_object_set (invocation->view.output, "limit", (guint64) 0, NULL);
  if (!tks_invocation_parse (invocation, NULL, 1, error)
      || !tks_gate_check_limits (invocation->view.output->limits, TRUE, error)
      || !tks_input_load (invocation, invocation->files[0], error)
      || !kind->need (&invocation->view, error))
    return FALSE;

  g_autoptr (TksReport) report = kind->make (&invocation->view, error);
  return report != NULL && tks_invocation_print_judged (invocation, report, NULL, error);
}

static GPtrArray *
list_commands (void)
{
  static const TksCommand *const others[] = { &tks_command_record,   &tks_command_events,
                                              &tks_command_diff,     &tks_command_tune,
                                              &tks_command_export,   &tks_command_slice,
                                              &tks_command_snapshot, &tks_command_recipes };
  GPtrArray *commands = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (const TksReportKind *kind = tks_reports; kind->name != NULL; kind++)
    g_ptr_array_add (commands, g_memdup2 (&(TksCommand){ kind->name, "FILE", kind->summary,
                                                         TKS_REPORT_FLAGS, run_report },
                                          sizeof (TksCommand)));
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_ptr_array_add (commands, g_memdup2 (others[i], sizeof (TksCommand)));
  return commands;
}

/* @prefix is the words that come before the name of one of the @choices. */
static void
print_usage (FILE *stream, const char *prefix, const TksCommand *const *choices)
{
  int width = 0;

  for (const TksCommand *const *command = choices; *command != NULL; command++)
    width = MAX (width, (int) strlen ((*command)->name));
  fprintf (stream, _ ("Usage: %s COMMAND [OPTION…] FILE\n\n"), prefix);
  for (const TksCommand *const *command = choices; *command != NULL; command++)
    fprintf (stream, "  %-*s  %s\n", width, (*command)->name, _ ((*command)->summary));
  fprintf (
      stream,
      _ ("\nFILE may be packed with gzip or zstd, and - is standard input.\n“%s COMMAND --help” lists a command’s options.\n"),
      prefix);
}

static int
run_command (const char *prefix, const TksCommand *command, char **argv)
{
  g_autofree char *name = g_strjoin (" ", prefix, command->name, NULL);

  g_auto (TksInvocation) invocation;
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  tks_invocation_init (&invocation, command, argv);
  if (command->run (&invocation, &error))
    return invocation.status;

  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, TKS_ERROR, TKS_ERROR_ARGUMENT))
    {
      tks_warn ("%s", error->message);
      if (invocation.status != 0)
        return invocation.status;
      return g_error_matches (error, TKS_ERROR, TKS_ERROR_EXCEEDED) ? EXIT_EXCEEDED
                                                                    : EXIT_BAD_INPUT;
    }
  tks_warn (_ ("%s\nSee “%s --help”."), error->message, name);
  return EXIT_BAD_USAGE;
}

/* Runs the one of the @choices that @argv begins with. */
static int
dispatch (const char *prefix, const TksCommand *const *choices, char **argv)
{
  if (*argv != NULL && g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, *argv))
    {
      print_usage (stdout, prefix, choices);
      return EXIT_DONE;
    }
  for (const TksCommand *const *command = choices; *command != NULL; command++)
    if (g_strcmp0 (*argv, (*command)->name) == 0)
      return run_command (prefix, *command, argv);
  if (*argv != NULL)
    tks_warn (_ ("There is no command “%s”."), *argv);
  print_usage (stderr, prefix, choices);
  return EXIT_BAD_USAGE;
}

int
main (int argc, char **argv)
{
  const char *first = argc > 1 ? argv[1] : "";

  tks_relay_take_over (argv);
  tks_locale_init ();
  if (g_str_equal (first, "--version"))
    {
      puts ("thunkscope-cli " TKS_VERSION);
      return EXIT_DONE;
    }
  if (g_str_equal (first, tks_command_snapshot.name))
    return dispatch ("thunkscope-cli snapshot", tks_snapshot_commands, argv + 2);
  g_autoptr (GPtrArray) commands = list_commands ();
  return dispatch ("thunkscope-cli", (const TksCommand *const *) commands->pdata,
                   argv + MIN (argc, 1));
}
