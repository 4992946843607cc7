#include "view/options/tks-record-options.h"

#include "view/tks-enums.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksRecordOptions, field)

static const TksOption table[] = {
  { "rate", AT (COUNT, rate), N_ ("Samples a second for each running thread"), "HZ",
    .initial = TKS_DEFAULT_RATE },
  { "duration", AT (TIME, duration_ns),
    N_ ("Stop recording after this long, and let the program go on"), N_ ("TIME") },
  { "heap", AT (CHOICE, heap), N_ ("Also take heap censuses"),
    .get_choices = tks_censuses_get_type },
  { "repeat", AT (COUNT, n_runs), N_ ("Record so many runs, into a folder"), "N" },
  { "pid", AT (COUNT, pid), N_ ("Attach to this running process"), "N" },
  { "dry-run", AT (SWITCH, is_dry_run),
    N_ ("Only say what would be recorded, and what a rebuild would add") },
  { "no-eventlog", AT (SWITCH, without_log),
    N_ ("Take samples alone, and give the runtime no flags") },
  { "no-perf", AT (SWITCH, without_perf),
    N_ ("Sample by a timer, as where the kernel forbids perf events") },
  { "goal", AT (CHOICE, goal), N_ ("What to make least; the default is time"),
    .get_choices = tks_goal_get_type },
  { "budget", AT (TIME, budget_ns), N_ ("Stop after this long; the default is 2min"), N_ ("TIME"),
    .initial = G_GUINT64_CONSTANT (120000000000) },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksRecordOptions, tks_record_options, TKS_TYPE_OPTIONS, table)

/* For "cabal run app" that is the target. */
static char *
dup_program_name (const char *const *command)
{
  g_autofree char *first = g_path_get_basename (command[0]);
  gboolean is_tool = g_str_equal (first, "cabal") || g_str_equal (first, "stack");

  for (guint i = 2;
       is_tool && command[1] != NULL && command[i] != NULL && !g_str_equal (command[i], "--"); i++)
    if (g_ascii_isalnum (*command[i]))
      return g_strdelimit (g_path_get_basename (command[i]), ":", '-');
  return g_steal_pointer (&first);
}

char *
tks_choose_recording_path (const char *folder, const char *const *command)
{
  g_autofree char *name = dup_program_name (command);
  g_autofree char *prefix = g_strconcat (name, "-", NULL);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint64 last = 0;

  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;)
    if (g_str_has_prefix (entry, prefix)
        && g_regex_match_simple ("^\\d{1,9}\\.(eventlog|prof|hp)", entry + strlen (prefix),
                                 G_REGEX_RAW, 0))
      last = MAX (last, g_ascii_strtoull (entry + strlen (prefix), NULL, 10));

  g_autofree char *file = g_strdup_printf ("%s%" G_GUINT64_FORMAT ".eventlog", prefix, last + 1);
  return g_build_filename (g_str_equal (folder, ".") ? "" : folder, file, NULL);
}
