#include "record/tks-launch.h"

#include "base/tks-error.h"
#include "record/tks-memory.h"
#include "record/tks-proc.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

/* Without PTRACE_O_EXITKILL, so that the program outlives us. */
#define OPTIONS                                                                        \
  (PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC \
   | PTRACE_O_TRACEEXIT)

static gboolean
seize (pid_t thread)
{
  return ptrace (PTRACE_SEIZE, thread, NULL, tks_remote_pointer (OPTIONS)) == 0;
}

static void
explain_refusal (pid_t pid, gboolean is_child, int code, GError **error)
{
  g_autofree char *scope = NULL;
  guint64 tracer = tks_proc_read_status (pid, "TracerPid");

  g_file_get_contents ("/proc/sys/kernel/yama/ptrace_scope", &scope, NULL, NULL);
  if (code == ESRCH)
    tks_fail (error, TKS_ERROR_NO_DATA, _ ("There is no process %d"), pid);
  else if (tracer != 0)
    tks_fail (
        error, TKS_ERROR_NO_DATA,
        _ ("The program is traced already, by process %d. It can have only one debugger or recorder"),
        (int) tracer);
  else if (tks_proc_read_status (pid, "Uid") != getuid ())
    tks_fail (
        error, TKS_ERROR_NO_DATA,
        _ ("Process %d belongs to another user, and the kernel forbids tracing it. Record as that user"),
        pid);
  else if (scope != NULL && *scope == '1' && !is_child)
    tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("The kernel forbids tracing a process that is not our child, as kernel.yama.ptrace_scope is 1. Start the program with “record --”, or set that to 0"));
  else if (scope != NULL && *scope > '1')
    tks_fail (error, TKS_ERROR_NO_DATA,
              _ ("The kernel forbids tracing, as kernel.yama.ptrace_scope is %c"), *scope);
  else
    tks_fail (
        error, TKS_ERROR_NO_DATA,
        _ ("The kernel forbids tracing the program (%s). A container may need the capability SYS_PTRACE"),
        g_strerror (code));
}

G_GNUC_NORETURN static void
become (const char *const *command, const sigset_t *mask, const struct rlimit *files, int go_fd,
        int failure_fd)
{
  char go;

  if (TEMP_FAILURE_RETRY (read (go_fd, &go, 1)) == 1)
    {
      setrlimit (RLIMIT_NOFILE, files);
      sigprocmask (SIG_SETMASK, mask, NULL);
      execvp (command[0], (char *const *) command);
    }

  int code = errno;
  _exit (write (failure_fd, &code, sizeof code) > 0 ? 127 : 126);
}

/* Each thread and each library takes a descriptor. Returns the limit that the user had. */
static const struct rlimit *
allow_more_files (void)
{
  static struct rlimit before;

  if (before.rlim_max == 0 && getrlimit (RLIMIT_NOFILE, &before) == 0)
    setrlimit (RLIMIT_NOFILE, &(struct rlimit){ before.rlim_max, before.rlim_max });
  return &before;
}

/* Serves the child until its exec. Returns FALSE if it ends instead. */
static gboolean
wait_for_exec (pid_t child)
{
  int status;

  while (TEMP_FAILURE_RETRY (waitpid (child, &status, __WALL)) == child && WIFSTOPPED (status))
    if (status >> 16 == PTRACE_EVENT_EXEC)
      return TRUE;
    else
      ptrace (PTRACE_CONT, child, NULL,
              tks_remote_pointer (status >> 16 == 0 ? (guint64) WSTOPSIG (status) : 0));
  return FALSE;
}

pid_t
tks_launch (const char *const *command, const sigset_t *mask, GError **error)
{
  const struct rlimit *files = allow_more_files ();
  int go[2];
  int failure[2];
  int code = EINTR;
  pid_t child = pipe2 (go, O_CLOEXEC) == 0 && pipe2 (failure, O_CLOEXEC) == 0 ? fork () : -1;

  if (child < 0)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s", g_strerror (errno));
  if (child == 0)
    {
      close (go[1]);
      become (command, mask, files, go[0], failure[1]);
    }
  close (failure[1]);

  gboolean is_traced = seize (child) && write (go[1], "", 1) == 1;
  if (!is_traced)
    explain_refusal (child, TRUE, errno, error);
  close (go[1]);

  gboolean has_started = wait_for_exec (child);
  if (is_traced && !has_started && read (failure[0], &code, sizeof code) >= 0)
    g_set_error (error, TKS_EXEC_ERROR, code, "%s: %s", command[0], g_strerror (code));
  close (go[0]);
  close (failure[0]);
  return has_started ? child : 0;
}

GArray *
tks_attach (pid_t pid, GError **error)
{
  g_autofree char *path = tks_proc_dup_path (pid, "task");

  allow_more_files ();
  if (!seize (pid))
    {
      explain_refusal (pid, FALSE, errno, error);
      return NULL;
    }

  /* A thread that is not traced yet can start another meanwhile. Seizing one twice fails. */
  GArray *threads = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (pid_t)), pid);
  for (guint n_before = 0; n_before < threads->len;)
    {
      g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

      n_before = threads->len;
      for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
        {
          pid_t thread = (pid_t) g_ascii_strtoull (name, NULL, 10);

          if (seize (thread))
            g_array_append_val (threads, thread);
        }
    }
  return threads;
}

#ifdef __x86_64__

/* A new stack has argc, and then three lists that each end in 0: the arguments, the environment,
 * and the kernel's pairs. */
static TksAmountColumn
read_vectors (const TksMemory *memory, guint64 address)
{
  TksAmountColumn words = { 0 };

  for (guint n_ended = 0; n_ended < 3;)
    {
      guint64 first = tks_memory_read_word (memory, address + 8 * words.len);

      tks_column_append (&words, first);
      if (n_ended == 2)
        tks_column_append (&words, tks_memory_read_word (memory, address + 8 * words.len));
      n_ended += first == 0;
    }
  return words;
}

/* The lists move down, and the new texts take the room that this leaves above them. */
gboolean
tks_insert_arguments (pid_t pid, const char *const *words)
{
  g_autoptr (GString) texts = g_string_new (NULL);
  g_autoptr (GByteArray) image = g_byte_array_new ();
  guint64 n_words = g_strv_length ((GStrv) words);
  struct user_regs_struct registers;

  if (ptrace (PTRACE_GETREGS, pid, NULL, &registers) != 0)
    return FALSE;
  for (gsize i = 0; i < n_words; i++)
    g_string_append_len (texts, words[i], (gssize) strlen (words[i]) + 1);

  TksMemory *memory = tks_memory_new (pid);
  TksAmountColumn old = read_vectors (memory, registers.rsp);
  registers.rsp = (registers.rsp - 8 * n_words - texts->len) & ~(guint64) 15;
  guint64 text = registers.rsp + 8 * (old.len + n_words);

  old.at[0] += n_words;
  g_byte_array_append (image, (const guint8 *) old.at, 2 * sizeof *old.at);
  for (gsize i = 0; i < n_words; text += strlen (words[i++]) + 1)
    g_byte_array_append (image, (const guint8 *) &text, sizeof text);
  g_byte_array_append (image, (const guint8 *) (old.at + 2), (old.len - 2) * sizeof *old.at);
  g_byte_array_append (image, (const guint8 *) texts->str, texts->len);
  tks_column_clear (&old);
  tks_memory_free (memory);

  /* It is written from its lowest address on, which is the only part that can fail. */
  return process_vm_writev (pid, &(struct iovec){ image->data, image->len }, 1,
                            &(struct iovec){ tks_remote_pointer (registers.rsp), image->len }, 1, 0)
             == (gssize) image->len
         && ptrace (PTRACE_SETREGS, pid, NULL, &registers) == 0;
}

#else

gboolean
tks_insert_arguments (pid_t pid, const char *const *words)
{
  return FALSE;
}

#endif
