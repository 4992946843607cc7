#include "view/tks-recording.h"

#include "base/tks-error.h"
#include "base/tks-strings.h"
#include "view/tks-signal.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <unistd.h>

#define MAX_OUTPUT_BYTES ((gsize) 64 << 10)

G_DEFINE_FINAL_TYPE (TksRecording, tks_recording, G_TYPE_OBJECT)

static guint changed_signal;

static GStrv
list_arguments (const char *recorder, const char *path, const char *const *command,
                TksRecordOptions *options)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) flags = tks_options_write (options);

  g_strv_builder_add_many (words, recorder, "record", path != NULL ? "-o" : NULL, path, NULL);
  g_strv_builder_addv (words, (const char **) flags);
  g_strv_builder_add (words, "--");
  g_strv_builder_addv (words, (const char **) command);
  return g_strv_builder_end (words);
}

char *
tks_recording_dup_command_line (const char *const *command, const char *folder,
                                TksRecordOptions *options)
{
  g_auto (GStrv) words = list_arguments ("thunkscope-cli", NULL, command, options);
  g_autofree char *move = tks_join_arguments ((const char *[]){ "cd", folder }, 2);
  g_autofree char *line = tks_join_arguments ((const char *const *) words, g_strv_length (words));

  return g_strjoin (" && ", move, line, NULL);
}

/* Beside the window's own executable, or where a build puts it. */
static char *
find_recorder (void)
{
  g_autofree char *own = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *bin = g_path_get_dirname (own != NULL ? own : "");
  g_autofree char *installed = g_build_filename (bin, "thunkscope-cli", NULL);

  return g_file_test (installed, G_FILE_TEST_EXISTS)
             ? g_steal_pointer (&installed)
             : g_build_filename (bin, "../cli/thunkscope-cli", NULL);
}

/* Returns FALSE if there is nothing to read for now. */
static gboolean
read_output (TksRecording *self)
{
  char bytes[16384];
  gssize length = read (self->terminal, bytes, sizeof bytes);

  if (length <= 0)
    return FALSE;

  /* Colours and moves of the cursor. */
  g_autoptr (GRegex) controls = g_regex_new ("\033\\[[\\d;?]*[A-Za-z]|\r", G_REGEX_RAW, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (controls, bytes, length, 0, "", 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_strdelimit (plain, "\t", ' '), "\n", -1);

  for (GStrv line = lines; *line != NULL; line++)
    tks_string_append_printable (g_string_append (self->output, line > lines ? "\n" : ""), *line,
                                 -1);
  if (self->output->len > MAX_OUTPUT_BYTES)
    g_string_erase (
        self->output, 0,
        g_utf8_find_next_char (self->output->str + self->output->len - MAX_OUTPUT_BYTES / 2, NULL)
            - self->output->str);
  return TRUE;
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer data)
{
  TksRecording *self = data;

  if (read_output (self))
    g_signal_emit (self, changed_signal, 0);
  else if (condition & G_IO_HUP)
    self->watch = 0;
  return self->watch != 0;
}

static void
on_ended (GObject *process, GAsyncResult *result, gpointer data)
{
  g_autoptr (TksRecording) self = data;

  for (gsize n_reads = 0; n_reads < 64 && read_output (self);)
    n_reads++;
  self->is_running = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

/* A signal that is meant for the window's terminal must not reach it. */
static void
detach (gpointer unused)
{
  setsid ();
}

TksRecording *
tks_recording_start (const char *const *command, const char *folder, TksRecordOptions *options,
                     GError **error)
{
  g_autoptr (TksRecording) self = g_object_new (TKS_TYPE_RECORDING, NULL);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *recorder = find_recorder ();

  self->command = g_strdupv ((GStrv) command);
  self->folder = g_canonicalize_filename (folder, NULL);
  self->options = tks_options_copy (options);
  self->path = tks_choose_recording_path (self->folder, command);

  /* Into a pipe, a Haskell program writes nothing until it has 8 kB. */
  self->terminal = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
  int far_end = self->terminal >= 0 && unlockpt (self->terminal) == 0
                    ? open (ptsname (self->terminal), O_RDWR | O_NOCTTY | O_CLOEXEC)
                    : -1;
  if (far_end < 0)
    {
      tks_fail (error, TKS_ERROR_NO_DATA, "%s", g_strerror (errno));
      return NULL;
    }

  g_auto (GStrv) words = list_arguments (recorder, self->path, command, options);
  g_subprocess_launcher_take_stdout_fd (launcher, far_end);
  g_subprocess_launcher_set_cwd (launcher, self->folder);
  g_subprocess_launcher_set_child_setup (launcher, detach, NULL, NULL);
  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, error);
  if (self->process == NULL)
    return NULL;
  self->is_running = TRUE;
  self->watch = g_unix_fd_add_full (G_PRIORITY_DEFAULT_IDLE, self->terminal, G_IO_IN, on_readable,
                                    self, NULL);
  g_subprocess_wait_async (self->process, NULL, on_ended, g_object_ref (self));
  return g_steal_pointer (&self);
}

TksRecording *
tks_recording_repeat (TksRecording *self, GError **error)
{
  return tks_recording_start ((const char *const *) self->command, self->folder, self->options,
                              error);
}

void
tks_recording_stop (TksRecording *self)
{
  const char *pid = g_subprocess_get_identifier (self->process);

  if (pid != NULL)
    killpg ((pid_t) g_ascii_strtoull (pid, NULL, 10), ++self->n_stops < 3 ? SIGINT : SIGKILL);
}

static void
tks_recording_finalize (GObject *object)
{
  TksRecording *self = TKS_RECORDING (object);

  g_clear_handle_id (&self->watch, g_source_remove);
  close (self->terminal);
  g_strfreev (self->command);
  g_free (self->folder);
  g_free (self->path);
  g_clear_object (&self->options);
  g_clear_object (&self->process);
  g_string_free (self->output, TRUE);
  G_OBJECT_CLASS (tks_recording_parent_class)->finalize (object);
}

static void
tks_recording_class_init (TksRecordingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_recording_finalize;
  changed_signal = tks_signal_new ("changed", klass);
}

static void
tks_recording_init (TksRecording *self)
{
  self->output = g_string_new (NULL);
}
