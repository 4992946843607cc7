#include "ui/tks-job.h"

#include <sys/resource.h>
#include <unistd.h>

#define WORKER_NICENESS 5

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
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, (id_t) getpid ()) + WORKER_NICENESS);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  const TksJob *self = task_data;

  yield_to_main_thread ();
  self->steps->work (self->running);
  g_task_return_boolean (task, TRUE);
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
  g_task_run_in_thread (task, work_in_thread);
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
