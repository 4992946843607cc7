#include "view/tks-job.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define WORKER_NICENESS 5
/* A page has a few jobs, and a long one should not hold up the others. */
#define N_WORKERS 6

struct _TksJob
{
  const TksJobSteps *steps;
  gpointer owner; /* NULL once it has let go. */
  gpointer running;
  gpointer waiting;
};

TksJob *
tks_job_new (const TksJobSteps *steps, gpointer owner)
{
  return g_memdup2 (&(TksJob){ steps, owner }, sizeof (TksJob));
}

static void start_waiting (TksJob *self);

/* With few cores, the main loop otherwise spends half of a slow frame waiting for one. On Linux
 * each thread has its own priority, and the process's id names the main one. */
static void
yield_to_main_thread (void)
{
  prctl (PR_SET_NAME, "tks-job");
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, (id_t) getpid ()) + WORKER_NICENESS);
}

static void
work_in_thread (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  const TksJob *self = g_task_get_task_data (task);

  yield_to_main_thread ();
  self->steps->work (self->running);
  g_task_return_boolean (task, TRUE);
}

/* A thread cannot take its priority back, so these are not the ones that GLib shares out. */
static GThreadPool *
get_workers (void)
{
  static GThreadPool *workers;

  if (workers == NULL)
    workers = g_thread_pool_new (work_in_thread, NULL, N_WORKERS, TRUE, NULL);
  return workers;
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  TksJob *self = user_data;

  /* Even an answer that is already out of date is closer than the one on screen. */
  if (self->owner != NULL)
    self->steps->show (self->owner, self->running);
  g_clear_pointer (&self->running, self->steps->free);
  if (self->owner == NULL)
    g_free (self);
  else if (self->waiting != NULL)
    start_waiting (self);
}

static void
start_waiting (TksJob *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, self);

  self->running = g_steal_pointer (&self->waiting);
  g_task_set_task_data (task, self, NULL);
  g_thread_pool_push (get_workers (), g_steal_pointer (&task), NULL);
}

void
tks_job_submit (TksJob *self, gpointer request)
{
  g_clear_pointer (&self->waiting, self->steps->free);
  self->waiting = request;
  if (self->running == NULL)
    start_waiting (self);
}

void
tks_job_free (TksJob *self)
{
  g_clear_pointer (&self->waiting, self->steps->free);
  self->owner = NULL;
  if (self->running == NULL)
    g_free (self);
}
