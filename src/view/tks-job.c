/* A POSIX thread for each request: the thread sanitizer can see through those, and a thread of a
 * pool could not take its priority back. */
#include "view/tks-job.h"

#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define WORKER_NICENESS 5
#define JOBS_KEY "tks-jobs"

typedef struct _Job Job;

typedef struct
{
  const TksJobKind *kind;
  Job *job; /* NULL once that has let go. */
  gpointer request;
  GCancellable *cancellable;
  pthread_t thread;
} Task;

struct _Job
{
  gpointer owner;
  Task *running;
  Task *waiting;
};

static void
free_task (Task *task)
{
  task->kind->clear (task->request);
  g_free (task->request);
  g_object_unref (task->cancellable);
  g_free (task);
}

static void start_waiting (Job *job);

static gboolean
finish (gpointer data)
{
  Task *task = data;

  pthread_join (task->thread, NULL);
  if (!g_cancellable_is_cancelled (task->cancellable) && task->kind->show != NULL)
    task->kind->show (task->job->owner, task->request);
  if (task->job != NULL)
    start_waiting (task->job);
  free_task (task);
  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  Task *task = data;

  /* With few cores, the main loop otherwise spends half of a slow frame waiting for one. On Linux
   * each thread has its own priority, and the process's id names the main one. */
  prctl (PR_SET_NAME, "tks-job");
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, (id_t) getpid ()) + WORKER_NICENESS);

  g_cancellable_push_current (task->cancellable);
  task->kind->work (task->request);
  g_cancellable_pop_current (task->cancellable);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, task, NULL);
  return NULL;
}

static void
start_waiting (Job *job)
{
  Task *task = job->running = g_steal_pointer (&job->waiting);

  if (task != NULL && pthread_create (&task->thread, NULL, work, task) != 0)
    g_error ("Could not start a thread");
}

static void
cancel (Job *job, gboolean lets_go)
{
  g_clear_pointer (&job->waiting, free_task);
  if (job->running != NULL)
    g_cancellable_cancel (job->running->cancellable);
  if (job->running != NULL && lets_go)
    g_steal_pointer (&job->running)->job = NULL;
}

static void
free_job (gpointer job)
{
  cancel (job, TRUE);
  g_free (job);
}

static void
end_jobs (gpointer jobs, GObject *owner)
{
  g_object_set_data (owner, JOBS_KEY, NULL);
  g_hash_table_unref (jobs);
}

static Job *
get_job (gpointer owner, const TksJobKind *kind)
{
  GHashTable *jobs = g_object_get_data (owner, JOBS_KEY);

  if (jobs == NULL)
    {
      jobs = g_hash_table_new_full (NULL, NULL, NULL, free_job);
      g_object_set_data (owner, JOBS_KEY, jobs);
      g_object_weak_ref (owner, end_jobs, jobs);
    }
  if (!g_hash_table_contains (jobs, kind))
    g_hash_table_insert (jobs, (gpointer) kind, g_memdup2 (&(Job){ owner }, sizeof (Job)));
  return g_hash_table_lookup (jobs, kind);
}

void
tks_job_submit (gpointer owner, const TksJobKind *kind, gconstpointer request)
{
  Job *job = get_job (owner, kind);
  Task task = { kind, job, g_memdup2 (request, kind->size), g_cancellable_new () };

  g_clear_pointer (&job->waiting, free_task);
  job->waiting = g_memdup2 (&task, sizeof task);
  if (job->running == NULL)
    start_waiting (job);
}

void
tks_job_cancel (gpointer owner, const TksJobKind *kind)
{
  if (g_object_get_data (owner, JOBS_KEY) != NULL)
    cancel (get_job (owner, kind), kind->may_block);
}
