#include "cli/tune/tks-trial.h"

#include "record/tks-proc.h"
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/prctl.h>

#define WATCH_MS 20
#define MAX_COMPLAINT 400

typedef struct
{
  TksTrial *trial;
  GSubprocess *process;
  gint64 start_us;
  gboolean has_ended;
} Watch;

/* The number that follows @label in a file of the kernel's; or G_MAXUINT64. */
static guint64
read_number (const char *path, const char *label)
{
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents (path, &text, NULL, NULL) ? strstr (text, label) : NULL;
  char *end = NULL;
  guint64 number = found != NULL ? g_ascii_strtoull (found + strlen (label), &end, 10) : 0;

  return found != NULL && end > found + strlen (label) ? number : G_MAXUINT64;
}

guint64
tks_measure_free_memory (void)
{
  guint64 of_machine = MIN (read_number ("/proc/meminfo", "MemAvailable:"), G_MAXUINT64 / 1024)
                       * 1024;
  guint64 of_group = MIN (read_number ("/sys/fs/cgroup/memory.max", ""),
                          read_number ("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""));

  return MIN (of_machine, of_group) / 4 * 3;
}

/* The runtime stops looking for flags at either of these. */
static GStrv
list_arguments (const TksTrial *self, const char *report)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_auto (GStrv) flags = g_strsplit (self->flags, " ", -1);
  g_autofree char *destination = g_strconcat ("-t", report, NULL);
  const char *const *word = self->command;

  for (; *word != NULL && !g_str_equal (*word, "--") && !g_str_equal (*word, "--RTS"); word++)
    g_strv_builder_add (arguments, *word);
  g_strv_builder_add (arguments, "+RTS");
  g_strv_builder_addv (arguments, (const char **) flags);
  g_strv_builder_add_many (arguments, destination, "--machine-readable", "-RTS", NULL);
  g_strv_builder_addv (arguments, (const char **) word);
  return g_strv_builder_end (arguments);
}

/* The largest of the figures whose names match @pattern; or -1. */
static double
find_figure (const char *report, const char *pattern)
{
  g_autofree char *whole = g_strdup_printf ("^ [\\[,]\\(\"(?:%s)\", \"([\\d.]+)\"\\)", pattern);
  g_autoptr (GRegex) regex = g_regex_new (whole, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  double largest = -1;

  for (g_regex_match (regex, report, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *number = g_match_info_fetch (match, 1);

      largest = MAX (largest, g_ascii_strtod (number, NULL));
    }
  return largest;
}

static gboolean
read_report (TksTrial *self, const char *path)
{
  g_autofree char *report = NULL;

  if (!g_file_get_contents (path, &report, NULL, NULL)
      || find_figure (report, "max_mem_in_use_bytes") < 0)
    return FALSE;
  self->heap_bytes = (guint64) find_figure (report, "max_mem_in_use_bytes");
  self->pause_ns =
      (guint64) (MAX (find_figure (report, "(?:gen_\\d+|nonmoving_sync)_max_pause_seconds"), 0)
                 * 1e9);
  self->n_capabilities = (guint) MAX (find_figure (report, "n_capabilities"), 1);
  return TRUE;
}

static void
complain (TksTrial *self, GSubprocess *process, const char *errors_path)
{
  g_autoptr (GMappedFile) errors = g_mapped_file_new (errors_path, FALSE, NULL);
  gsize length = errors != NULL ? g_mapped_file_get_length (errors) : 0;
  g_autofree char *tail = length > 0
                              ? g_utf8_make_valid (g_mapped_file_get_contents (errors) + length
                                                       - MIN (length, MAX_COMPLAINT),
                                                   (gssize) MIN (length, MAX_COMPLAINT))
                              : NULL;
  g_autoptr (GError) error = NULL;

  g_spawn_check_wait_status (g_subprocess_get_status (process), &error);
  self->end = TKS_TRIAL_FAILED;
  self->complaint = g_strjoin (
      "\n",
      error != NULL ? error->message
                    : _ ("Its runtime wrote no statistics, so it must have ended abruptly"),
      tail != NULL ? g_strstrip (tail) : NULL, NULL);
}

static gboolean
stop (Watch *watch, TksTrialEnd end)
{
  watch->trial->end = MAX (watch->trial->end, end);
  g_subprocess_force_exit (watch->process);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_interrupt (gpointer watch)
{
  return stop (watch, TKS_TRIAL_INTERRUPTED);
}

static gboolean
on_tick (gpointer data)
{
  Watch *watch = data;
  const char *pid = g_subprocess_get_identifier (watch->process);

  if ((guint64) (g_get_monotonic_time () - watch->start_us) * 1000 > watch->trial->max_ns)
    return stop (watch, TKS_TRIAL_TOO_SLOW);
  if (pid != NULL
      && tks_proc_read_status ((pid_t) g_ascii_strtoull (pid, NULL, 10), "VmRSS") * 1024
             > watch->trial->max_bytes)
    return stop (watch, TKS_TRIAL_TOO_BIG);
  return G_SOURCE_CONTINUE;
}

static void
on_ended (GObject *process, GAsyncResult *result, gpointer data)
{
  Watch *watch = data;

  watch->trial->duration_ns = (guint64) (g_get_monotonic_time () - watch->start_us) * 1000;
  watch->has_ended = TRUE;
}

static void
wait_for_end (Watch *watch)
{
  const guint sources[] = { g_timeout_add (WATCH_MS, on_tick, watch),
                            g_unix_signal_add (SIGINT, on_interrupt, watch),
                            g_unix_signal_add (SIGTERM, on_interrupt, watch) };

  g_subprocess_wait_async (watch->process, NULL, on_ended, watch);
  while (!watch->has_ended)
    g_main_context_iteration (NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);
}

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *
start (const TksTrial *self, const char *report, const char *errors, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_auto (GStrv) arguments = list_arguments (self, report);

  if (g_file_test ("/dev/stdin", G_FILE_TEST_IS_REGULAR))
    g_subprocess_launcher_set_stdin_file_path (launcher, "/dev/stdin");
  g_subprocess_launcher_set_stderr_file_path (launcher, errors);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) arguments, error);
}

gboolean
tks_trial_run (TksTrial *self, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("thunkscope-XXXXXX", error);

  if (folder == NULL)
    return FALSE;

  g_autofree char *report = g_build_filename (folder, "statistics", NULL);
  g_autofree char *errors = g_build_filename (folder, "errors", NULL);
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (GSubprocess) process = start (self, report, errors, error);

  if (process != NULL)
    wait_for_end (&(Watch){ self, process, start_us });
  if (process != NULL && self->end == TKS_TRIAL_DONE
      && !(g_subprocess_get_successful (process) && read_report (self, report)))
    complain (self, process, errors);
  g_unlink (report);
  g_unlink (errors);
  g_rmdir (folder);
  return process != NULL;
}

void
tks_trial_clear (TksTrial *self)
{
  g_clear_pointer (&self->complaint, g_free);
}
