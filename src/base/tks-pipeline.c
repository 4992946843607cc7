#include "base/tks-pipeline.h"

/* POSIX threads rather than GLib's, which the thread sanitizer cannot see through. */
#include <locale.h>
#include <pthread.h>
#include <sched.h>

#define MAX_WORKERS 64

typedef struct
{
  const TksPipelineSteps *steps;
  gpointer shared;

  pthread_mutex_t take_lock;
  guint64 n_taken;
  gboolean exhausted;
  pthread_t helpers[MAX_WORKERS];
  guint n_helpers;
  guint max_helpers;

  pthread_mutex_t turn_lock;
  pthread_cond_t turn_passed;
  guint64 n_joined;
} Pipeline;

static gpointer run_worker (gpointer user_data);

static gboolean
take (Pipeline *self, gpointer worker, guint64 *turn)
{
  pthread_mutex_lock (&self->take_lock);
  self->exhausted = self->exhausted || !self->steps->take (self->shared, worker);
  gboolean taken = !self->exhausted;
  *turn = self->n_taken++;

  /* Each item calls up one more helper, so a short sequence never pays for many. */
  if (taken && self->n_helpers < self->max_helpers
      && pthread_create (&self->helpers[self->n_helpers], NULL, run_worker, self) == 0)
    self->n_helpers++;
  pthread_mutex_unlock (&self->take_lock);
  return taken;
}

static void
join_in_turn (Pipeline *self, gpointer worker, guint64 turn)
{
  pthread_mutex_lock (&self->turn_lock);
  while (self->n_joined != turn)
    pthread_cond_wait (&self->turn_passed, &self->turn_lock);
  self->steps->join (self->shared, worker);
  self->n_joined++;
  pthread_cond_broadcast (&self->turn_passed);
  pthread_mutex_unlock (&self->turn_lock);
}

static gpointer
run_worker (gpointer user_data)
{
  Pipeline *self = user_data;
  gpointer worker = self->steps->new_worker (self->shared);
  guint64 turn;

  while (take (self, worker, &turn))
    {
      self->steps->work (worker);
      join_in_turn (self, worker, turn);
    }
  self->steps->free_worker (worker);
  return NULL;
}

guint
tks_count_cores (void)
{
  cpu_set_t allowed;

  /* Before GLib 2.80, g_get_num_processors() counts cores that taskset has withheld. */
  if (sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    return (guint) CPU_COUNT (&allowed);
  return g_get_num_processors ();
}

void
tks_pipeline_run (const TksPipelineSteps *steps, gpointer shared, guint n_workers)
{
  Pipeline self = {
    .steps = steps,
    .shared = shared,
    .max_helpers = MIN (n_workers, MAX_WORKERS) - 1,
    .take_lock = PTHREAD_MUTEX_INITIALIZER,
    .turn_lock = PTHREAD_MUTEX_INITIALIZER,
    .turn_passed = PTHREAD_COND_INITIALIZER,
  };

  run_worker (&self);
  for (guint i = 0; i < self.n_helpers; i++)
    pthread_join (self.helpers[i], NULL);
}

typedef struct
{
  void (*func) (guint part, gpointer user_data);
  gpointer user_data;
  locale_t locale;
} Call;

static gpointer
run_second_part (gpointer data)
{
  const Call *call = data;

  uselocale (call->locale);
  call->func (1, call->user_data);
  return NULL;
}

void
tks_run_both (void (*func) (guint part, gpointer user_data), gpointer user_data)
{
  Call call = { func, user_data, uselocale ((locale_t) 0) };
  pthread_t thread;
  gboolean has_helper = pthread_create (&thread, NULL, run_second_part, &call) == 0;

  func (0, user_data);
  if (has_helper)
    pthread_join (thread, NULL);
  else
    run_second_part (&call);
}
