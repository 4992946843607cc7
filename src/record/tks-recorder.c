#include "record/tks-recorder.h"

#include "record/tks-launch.h"
#include "record/tks-trigger.h"

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A Haskell program that ends sooner than this gives way to the next that a script starts. */
#define BRIEF_NS TKS_NS_PER_S

/* Right after a signal, the timer would mostly catch a thread in the handler. */
#define HANDLER_NS 100000

typedef struct
{
  pid_t id;
  pid_t process;
  int counter_fd; /* Each is -1 unless that trigger is in use. */
  int state_fd;
  gboolean is_interrupted;
  guint64 signalled_ns;
  TksThreadMemo memo;
} Thread;

typedef struct
{
  TksRecorder *recorder;
  GHashTable *threads; /* By id. */
  gboolean is_sampling;
  gboolean root_has_stopped;
  guint64 tick_ns; /* When the timer is due. */
  GError *error;
} Tracer;

static void
disarm (Thread *thread)
{
  close (thread->counter_fd);
  close (thread->state_fd);
  *thread = (Thread){ thread->id, thread->process, -1, -1 };
}

static void
free_thread (gpointer thread)
{
  disarm (thread);
  g_free (thread);
}

static gboolean
is_subject (const Tracer *self, pid_t process)
{
  const TksSubject *subject = self->recorder->subject;

  return subject != NULL && subject->pid == process && subject->end_ns == 0;
}

static void
arm (Tracer *self, Thread *thread)
{
  TksTriggerKind trigger = self->is_sampling && is_subject (self, thread->process)
                               ? self->recorder->subject->trigger
                               : TKS_TRIGGER_NONE;

  disarm (thread);
  if (trigger == TKS_TRIGGER_PERF)
    thread->counter_fd = tks_trigger_open_counter (thread->id, self->recorder->period_ns);
  else if (trigger == TKS_TRIGGER_TIMER)
    thread->state_fd = tks_trigger_open_state (thread->process, thread->id);
}

static void
set_sampling (Tracer *self, gboolean is_sampling)
{
  g_autoptr (GList) threads = g_hash_table_get_values (self->threads);

  self->is_sampling = is_sampling;
  self->tick_ns = tks_now ();
  for (GList *item = threads; item != NULL; item = item->next)
    arm (self, item->data);
}

static Thread *
add_thread (Tracer *self, pid_t id)
{
  Thread *thread = g_new (Thread, 1);

  *thread = (Thread){ id, (pid_t) tks_proc_read_status (id, "Tgid"), -1, -1 };
  g_hash_table_insert (self->threads, GINT_TO_POINTER (id), thread);
  arm (self, thread);
  return thread;
}

/* NULL for a launcher. */
static TksPlan *
make_plan (const TksRecorder *recorder, pid_t pid)
{
  g_autofree char *link = tks_proc_dup_path (pid, "exe");
  g_autofree char *path = g_file_read_link (link, NULL);
  g_autofree char *folder_link = tks_proc_dup_path (pid, "cwd");
  g_autofree char *folder = g_file_read_link (folder_link, NULL);
  g_auto (GStrv) arguments = tks_proc_read_list (pid, "cmdline");
  g_auto (GStrv) environment = tks_proc_read_list (pid, "environ");

  if (!recorder->wishes.is_attached && path != NULL
      && tks_is_launcher (path, (const char *const *) arguments, pid == recorder->root))
    return NULL;
  return tks_plan_new (link, (const char *const *) arguments,
                       g_environ_getenv (environment, "GHCRTS"), folder != NULL ? folder : "/",
                       &recorder->wishes);
}

static TksTriggerKind
choose_trigger (const TksRecorder *recorder, pid_t pid)
{
  int fd = recorder->without_perf ? -1 : tks_trigger_open_counter (pid, G_MAXINT64);

  return close (fd) == 0 ? TKS_TRIGGER_PERF : TKS_TRIGGER_TIMER;
}

static void
consider_program (Tracer *self, pid_t pid)
{
  TksRecorder *recorder = self->recorder;
  const TksSubject *present = recorder->subject;
  g_autoptr (TksPlan) plan = make_plan (recorder, pid);

  if (is_subject (self, pid))
    tks_subject_end (recorder->subject, NULL);
  if (plan == NULL && pid == recorder->root && present != NULL && !present->plan->build.is_haskell)
    g_clear_pointer (&recorder->subject, tks_subject_free);
  if (plan == NULL || (!plan->build.is_haskell && pid != recorder->root))
    return;
  if (present != NULL && present->plan->build.is_haskell
      && (!plan->build.is_haskell || present->end_ns == 0
          || present->end_ns - present->start_ns >= BRIEF_NS))
    {
      recorder->n_passed_over += plan->build.is_haskell;
      return;
    }

  recorder->n_passed_over += present != NULL && present->plan->build.is_haskell;
  g_clear_pointer (&recorder->subject, tks_subject_free);
  recorder->subject = tks_subject_new (pid, g_steal_pointer (&plan), choose_trigger (recorder, pid),
                                       recorder->period_ns, recorder->output_fd);
  set_sampling (self, TRUE);
}

static void
serve_exec (Tracer *self, Thread *thread)
{
  gulong former = 0;

  /* The thread that called it has taken over the id of the first. */
  if (ptrace (PTRACE_GETEVENTMSG, thread->id, NULL, &former) == 0 && (pid_t) former != thread->id)
    g_hash_table_remove (self->threads, GINT_TO_POINTER (former));
  disarm (thread);
  consider_program (self, thread->id);
}

/* What the program itself starts is none of our business. */
static gboolean
let_go_of_child (Tracer *self, pid_t id)
{
  TksSubject *subject = self->recorder->subject;

  if (subject == NULL || !subject->plan->build.is_haskell
      || (pid_t) tks_proc_read_status (id, "Tgid") != id
      || !is_subject (self, (pid_t) tks_proc_read_status (id, "PPid")))
    return FALSE;
  tks_subject_note_fork (subject);
  ptrace (PTRACE_DETACH, id, NULL, NULL);
  return TRUE;
}

static void
sample (Tracer *self, Thread *thread)
{
  if (self->is_sampling && is_subject (self, thread->process))
    tks_subject_sample (self->recorder->subject, thread->id, &thread->memo);
}

static void
serve_stop (Tracer *self, pid_t id, int event, int number)
{
  Thread *thread = g_hash_table_lookup (self->threads, GINT_TO_POINTER (id));
  gboolean is_job_control = event == PTRACE_EVENT_STOP && number != SIGTRAP;
  int passed_on = 0;

  if (thread == NULL && let_go_of_child (self, id))
    return;
  if (thread == NULL)
    thread = add_thread (self, id);

  gboolean was_interrupted = thread->is_interrupted;
  thread->is_interrupted = FALSE;
  if (event == PTRACE_EVENT_EXEC)
    serve_exec (self, thread);
  else if (event == PTRACE_EVENT_EXIT && is_subject (self, thread->process))
    tks_subject_note_exit (self->recorder->subject);
  else if (event == PTRACE_EVENT_STOP
               ? was_interrupted && !is_job_control
               : event == 0 && number == TKS_TRIGGER_SIGNAL && tks_trigger_has_fired (id))
    sample (self, thread);
  else if (event == 0)
    {
      passed_on = number;
      self->recorder->signals->seen_ns[number] = thread->signalled_ns = tks_now ();
    }
  if (id == self->recorder->root)
    self->root_has_stopped = is_job_control;
  ptrace (is_job_control ? PTRACE_LISTEN : PTRACE_CONT, id, NULL,
          tks_remote_pointer ((guint64) passed_on));
}

static guint64
to_ns (struct timeval time)
{
  return (guint64) time.tv_sec * TKS_NS_PER_S + (guint64) time.tv_usec * 1000;
}

static void
serve_threads (Tracer *self)
{
  TksRecorder *recorder = self->recorder;
  struct rusage usage;
  int status;

  /* However busy they are, the timer and our own signals get their turn. */
  for (guint i = 0; i <= g_hash_table_size (self->threads); i++)
    {
      pid_t id = wait4 (-1, &status, __WALL | WNOHANG, &usage);

      if (id <= 0)
        return;
      if (WIFSTOPPED (status))
        {
          serve_stop (self, id, status >> 16, WSTOPSIG (status));
          continue;
        }
      g_hash_table_remove (self->threads, GINT_TO_POINTER (id));
      if (is_subject (self, id))
        tks_subject_end (recorder->subject,
                         &(TksUsage){ to_ns (usage.ru_utime), to_ns (usage.ru_stime),
                                      (guint64) usage.ru_maxrss * 1024 });
      if (id == recorder->root)
        {
          recorder->has_ended = TRUE;
          recorder->wait_status = status;
        }
    }

  /* Their signals have merged into one, which has been taken. */
  raise (SIGCHLD);
}

/* The intervals vary, so as not to fall into step with the program. */
static void
tick (Tracer *self, guint64 now_ns)
{
  guint64 period_ns = self->recorder->period_ns;
  GHashTableIter iter;
  Thread *thread;

  g_hash_table_iter_init (&iter, self->threads);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &thread))
    if (thread->state_fd >= 0 && !thread->is_interrupted
        && now_ns - thread->signalled_ns > HANDLER_NS)
      thread->is_interrupted = tks_trigger_interrupt (thread->id, thread->state_fd);
  self->tick_ns = MAX (self->tick_ns, now_ns - period_ns)
                  + (guint64) (g_random_double_range (0.5, 1.5) * (double) period_ns);
}

/* Returns when there is next something to do by the clock. */
static guint64
keep_time (Tracer *self)
{
  const TksRecorder *recorder = self->recorder;
  const TksSubject *subject = recorder->subject;
  guint64 now_ns = tks_now ();

  if (!self->is_sampling || subject == NULL)
    return G_MAXUINT64;

  guint64 end_ns = recorder->duration_ns > 0 ? subject->start_ns + recorder->duration_ns
                                             : G_MAXUINT64;
  if (now_ns >= end_ns)
    {
      set_sampling (self, FALSE);
      return now_ns;
    }
  if (subject->trigger != TKS_TRIGGER_TIMER)
    return end_ns;
  if (now_ns >= self->tick_ns)
    tick (self, now_ns);
  return MIN (end_ns, self->tick_ns);
}

static gboolean
is_done (const Tracer *self)
{
  const TksRecorder *recorder = self->recorder;

  return recorder->has_ended || (recorder->command == NULL && recorder->signals->was_interrupted)
         || (recorder->subject != NULL && !self->is_sampling
             && !tks_subject_has_log (recorder->subject));
}

static gboolean
get_hold (Tracer *self)
{
  TksRecorder *recorder = self->recorder;

  if (recorder->command != NULL)
    {
      recorder->root = tks_launch (recorder->command, &recorder->signals->original, &self->error);
      if (recorder->root != 0)
        serve_stop (self, recorder->root, PTRACE_EVENT_EXEC, SIGTRAP);
      return recorder->root != 0;
    }

  g_autoptr (GArray) threads = tks_attach (recorder->root, &self->error);
  for (guint i = 0; threads != NULL && i < threads->len; i++)
    add_thread (self, g_array_index (threads, pid_t, i));
  if (threads != NULL)
    consider_program (self, recorder->root);
  return threads != NULL;
}

/* A shell that waits for the program does not pass a signal on. */
static pid_t
find_addressee (const TksRecorder *self)
{
  if (self->command == NULL)
    return 0;
  return self->subject != NULL && self->subject->end_ns == 0 ? self->subject->pid : self->root;
}

/* When this thread ends the kernel lets go of all that it traces, which interrupts none of them. */
static gpointer
trace (gpointer data)
{
  Tracer *self = data;
  TksRecorder *recorder = self->recorder;

  if (!get_hold (self))
    return NULL;
  while (!is_done (self))
    {
      tks_signals_wait (recorder->signals, keep_time (self));
      serve_threads (self);
      tks_signals_pass_on (recorder->signals, find_addressee (recorder),
                           self->root_has_stopped || recorder->command == NULL);
    }
  g_hash_table_remove_all (self->threads);
  return NULL;
}

gboolean
tks_recorder_run (TksRecorder *self, GError **error)
{
  g_autoptr (GHashTable) threads = g_hash_table_new_full (NULL, NULL, NULL, free_thread);
  Tracer tracer = { self, threads };

  g_thread_join (g_thread_new ("tracer", trace, &tracer));
  if (tracer.error != NULL)
    {
      g_propagate_error (error, tracer.error);
      return FALSE;
    }
  if (self->subject != NULL && self->subject->end_ns == 0)
    tks_subject_end (self->subject, NULL);
  return self->subject == NULL || tks_subject_finish (self->subject, error);
}

void
tks_recorder_wait (TksRecorder *self)
{
  while (self->command != NULL && self->root != 0 && !self->has_ended
         && waitpid (self->root, &self->wait_status, WNOHANG) == 0)
    {
      tks_signals_wait (self->signals, G_MAXUINT64);
      tks_signals_pass_on (self->signals, self->root, TRUE);
    }
}

void
tks_recorder_clear (TksRecorder *self)
{
  g_clear_pointer (&self->subject, tks_subject_free);
}
