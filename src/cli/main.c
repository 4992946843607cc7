#include "base/tks-error.h"
#include "base/tks-locale.h"
#include "cli/tks-commands.h"
#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

enum
{
  EXIT_DONE,
  EXIT_BAD_INPUT,
  EXIT_BAD_USAGE,
  EXIT_EXCEEDED,
};

static const TksCommand *const commands[] = {
  &tks_command_summary, &tks_command_top,
  &tks_command_heap,    &tks_command_ticky,
  &tks_command_runtime, &tks_command_events,
  &tks_command_diff,    &tks_command_export,
  &tks_command_slice,   NULL,
};

static void
print_usage (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: thunkscope-cli COMMAND [OPTION…] FILE"));
  for (const TksCommand *const *command = commands; *command != NULL; command++)
    fprintf (stream, "  %-9s %s\n", (*command)->name, _ ((*command)->summary));
  fprintf (
      stream, "\n%s\n",
      _ ("FILE may be packed with gzip or zstd, and - is standard input.\n“thunkscope-cli COMMAND --help” lists a command’s options."));
}

static int
run_command (const TksCommand *command, char **argv)
{
  g_autofree char *name = g_strconcat ("thunkscope-cli ", command->name, NULL);
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (TksInvocation) invocation;
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  tks_invocation_init (&invocation, command);
  if (command->run (&invocation, &arguments, &error))
    return EXIT_DONE;

  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, TKS_ERROR, TKS_ERROR_ARGUMENT))
    {
      tks_warn ("%s", error->message);
      return g_error_matches (error, TKS_ERROR, TKS_ERROR_EXCEEDED) ? EXIT_EXCEEDED
                                                                    : EXIT_BAD_INPUT;
    }
  tks_warn (_ ("%s\nSee “%s --help”."), error->message, name);
  return EXIT_BAD_USAGE;
}

int
main (int argc, char **argv)
{
  tks_locale_init ();
  if (argc < 2)
    {
      print_usage (stderr);
      return EXIT_BAD_USAGE;
    }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1]))
    {
      print_usage (stdout);
      return EXIT_DONE;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      puts ("thunkscope-cli " TKS_VERSION);
      return EXIT_DONE;
    }

  for (const TksCommand *const *command = commands; *command != NULL; command++)
    if (g_str_equal (argv[1], (*command)->name))
      return run_command (*command, argv + 1);
  tks_warn (_ ("There is no command “%s”."), argv[1]);
  print_usage (stderr);
  return EXIT_BAD_USAGE;
}
