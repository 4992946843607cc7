#include "base/tks-error.h"
#include "base/tks-output.h"
#include "cli/tks-commands.h"
#include "cli/tks-record-answer.h"
#include "eventlog/tks-event-types.h"
#include "record/tks-launch.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* As env has them. */
enum
{
  EXIT_CANNOT_RECORD = 125,
  EXIT_CANNOT_RUN,
  EXIT_NOT_FOUND,
};

#define MAX_RUNS 10000

static gboolean
fail_from_errno (const char *path, GError **error)
{
  return tks_fail (error, TKS_ERROR_NO_DATA, "%s: %s", path, g_strerror (errno));
}

static gboolean
check_flags (const TksInvocation *invocation, GError **error)
{
  const TksRecordOptions *options = invocation->record;
  const TksView *view = &invocation->view;
  const char *path = view->output->path;
  g_autofree char *unpacked = path != NULL ? tks_path_dup_unpacked (path) : NULL;

  if ((options->pid != 0) == (invocation->files[0] != NULL) || options->pid > G_MAXINT32)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("Give either a program to run, after --, or --pid"));
  if (options->rate < 1 || options->rate > TKS_MAX_RATE)
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("--rate is from 1 to %d"), TKS_MAX_RATE);
  if (tks_view_find_flag (view, "repeat") != NULL
      && (options->n_runs < 1 || options->n_runs > MAX_RUNS))
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("--repeat is from 1 to %d"), MAX_RUNS);
  if (tks_view_find_flag (view, "duration") != NULL && options->duration_ns == 0)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("--duration must be longer than 0"));
  if (g_strcmp0 (path, "-") == 0 || g_strcmp0 (path, unpacked) != 0)
    return tks_fail (
        error, TKS_ERROR_ARGUMENT, "%s",
        _ ("A recording goes to a plain file, so that it opens however it ends. Pack it afterwards"));
  return (options->pid == 0
          || tks_view_refuse (view, "repeat heap",
                              _ ("A running program cannot be started again, or be given flags"),
                              error))
         && (!options->without_log
             || tks_view_refuse (view, "heap", _ ("Heap censuses are in the eventlog"), error))
         && (options->is_dry_run
             || tks_view_refuse (
                 view, "json",
                 _ ("Standard output is the program’s. Give the recording to “summary --json”"),
                 error));
}

static TksWishes
read_wishes (const TksRecordOptions *options, const char *stem)
{
  return (TksWishes){ (TksHeapKind) options->heap, options->pid != 0, options->duration_ns > 0,
                      options->without_log, stem };
}

static gboolean
explain (TksInvocation *invocation, const char *const *command, GError **error)
{
  pid_t pid = (pid_t) invocation->record->pid;
  g_autofree char *path = pid != 0 ? tks_proc_dup_path (pid, "exe")
                                   : g_find_program_in_path (command[0]);
  g_autofree char *folder = g_get_current_dir ();
  TksWishes wishes = read_wishes (invocation->record, "RECORDING");

  if (path == NULL)
    {
      gboolean exists = strchr (command[0], '/') != NULL
                        && g_file_test (command[0], G_FILE_TEST_EXISTS);

      g_set_error (error, TKS_EXEC_ERROR, exists ? EACCES : ENOENT, "%s: %s", command[0],
                   g_strerror (exists ? EACCES : ENOENT));
      return FALSE;
    }
  if (access (path, F_OK) != 0)
    return fail_from_errno (path, error);

  g_autoptr (TksPlan) plan = tks_plan_new (path, command, g_getenv ("GHCRTS"), folder, &wishes);
  return tks_print_plan (tks_is_launcher (path, command, TRUE) ? NULL : plan,
                         invocation->view.output->is_json, error);
}

/* Only a log is ever replaced, and only one that the user has named. It stays until the program
 * runs. */
static int
open_recording (const char *path, gboolean is_named, gboolean *is_new, GError **error)
{
  int fd = open (path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, TKS_MODE_ANY);
  char start[sizeof TKS_HEADER_MAGIC] = "";

  *is_new = fd >= 0;
  if (fd < 0 && errno == EEXIST && is_named)
    fd = open (path, O_RDWR | O_CLOEXEC | O_NOCTTY);

  gssize n_read = fd >= 0 ? pread (fd, start, sizeof start - 1, 0) : -1;
  if (n_read < 0)
    fail_from_errno (path, error);
  else if (n_read > 0 && !g_str_equal (start, TKS_HEADER_MAGIC))
    tks_fail (error, TKS_ERROR_NO_DATA,
              _ ("%s is no eventlog, and is not replaced by one. Choose another name"), path);
  else
    return fd;
  close (fd);
  return -1;
}

/* The runtime writes its reports beside the recording. */
static char *
dup_stem (const char *path)
{
  char *stem = g_canonicalize_filename (path, NULL);

  if (g_str_has_suffix (stem, ".eventlog"))
    *strrchr (stem, '.') = '\0';
  return stem;
}

static gboolean
record_once (TksInvocation *invocation, const char *path, gboolean is_last, TksSignals *signals,
             int *wait_status, GError **error)
{
  const TksRecordOptions *options = invocation->record;
  g_autofree char *stem = dup_stem (path);
  gboolean is_new;
  g_auto (TksRecorder) recorder = {
    options->pid == 0 ? (const char *const *) invocation->files : NULL,
    (pid_t) options->pid,
    open_recording (path, g_strcmp0 (path, invocation->view.output->path) == 0, &is_new, error),
    TKS_NS_PER_S / options->rate,
    options->duration_ns,
    options->without_perf,
    read_wishes (options, stem),
    signals,
  };

  if (recorder.output_fd < 0)
    return FALSE;

  gboolean is_recorded = tks_recorder_run (&recorder, error);
  close (recorder.output_fd);
  if (recorder.subject == NULL && is_new)
    unlink (path);
  if (!is_recorded && recorder.subject != NULL)
    g_prefix_error (error, "%s: ", path);
  if (is_recorded && (is_last || recorder.wait_status != 0 || recorder.subject == NULL))
    tks_print_answer (&recorder, path);
  else if (is_recorded)
    tks_warn (_ ("Recorded %s"), path);
  tks_recorder_wait (&recorder);
  *wait_status = options->pid == 0 ? recorder.wait_status : 0;
  return is_recorded;
}

static gboolean
record (TksInvocation *invocation, const char *const *command, GError **error)
{
  const char *named = invocation->view.output->path;
  guint64 n_runs = invocation->record->n_runs;
  g_autofree char *folder = g_strdup (n_runs > 0 && named != NULL ? named : ".");
  int wait_status = 0;
  TksSignals signals;

  /* Runs that join earlier ones would be compared as one set-up. */
  if (n_runs > 0 && named == NULL)
    {
      g_autofree char *name = g_path_get_basename (command[0]);

      for (guint i = 1; g_file_test (folder, G_FILE_TEST_EXISTS); i++)
        {
          g_free (folder);
          folder = g_strdup_printf ("%s-runs-%u", name, i);
        }
    }
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return fail_from_errno (folder, error);

  tks_signals_init (&signals);
  for (guint64 i = 0; i < MAX (n_runs, 1) && wait_status == 0 && !signals.was_interrupted; i++)
    {
      g_autofree char *path = n_runs == 0 && named != NULL
                                  ? g_strdup (named)
                                  : tks_choose_recording_path (folder, command);

      if (!record_once (invocation, path, i + 1 >= n_runs, &signals, &wait_status, error))
        return FALSE;
    }
  invocation->status = tks_end_like (wait_status);
  return TRUE;
}

static gboolean
run_record (TksInvocation *invocation, GError **error)
{
  g_autoptr (GError) failure = NULL;

  g_option_context_set_strict_posix (invocation->context, TRUE);
  if (!tks_invocation_parse (invocation, NULL, TKS_ANY_NUMBER, error)
      || !check_flags (invocation, error))
    return FALSE;

  g_auto (GStrv) command = invocation->record->pid != 0
                               ? tks_proc_read_list ((pid_t) invocation->record->pid, "cmdline")
                               : g_strdupv (invocation->files);
  if (command[0] == NULL)
    tks_fail (&failure, TKS_ERROR_NO_DATA, _ ("There is no process %d"),
              (int) invocation->record->pid);
  else if ((invocation->record->is_dry_run ? explain : record) (
               invocation, (const char *const *) command, &failure))
    return TRUE;

  invocation->status = EXIT_CANNOT_RECORD;
  if (failure->domain == TKS_EXEC_ERROR)
    invocation->status = failure->code == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

const TksCommand tks_command_record = {
  "record",
  "-- PROGRAM [ARGUMENT…]",
  N_ ("Run a program as it is, and record where its time goes"),
  "record: rate duration heap repeat pid dry-run no-eventlog no-perf",
  run_record,
};
