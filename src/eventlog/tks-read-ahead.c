#include "eventlog/tks-read-ahead.h"

/* POSIX threads rather than GLib's, which the thread sanitizer cannot see through. */
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>

#define N_SLOTS 2

/* A ring. An empty batch is the end. */
struct _TksReadAhead
{
  TksBatchReader *reader;
  locale_t locale;
  pthread_t thread;
  TksBatch slots[N_SLOTS];
  guint64 n_given;
  sem_t filled;
  sem_t vacant;
};

static void
wait_for (sem_t *semaphore)
{
  while (sem_wait (semaphore) != 0)
    continue;
}

static gpointer
fill_slots (gpointer data)
{
  TksReadAhead *self = data;
  gboolean has_more = TRUE;

  uselocale (self->locale);
  for (guint64 n_read = 0; has_more; n_read++)
    {
      wait_for (&self->vacant);
      has_more = tks_batch_reader_next (self->reader, &self->slots[n_read % N_SLOTS]);
      sem_post (&self->filled);
    }
  return NULL;
}

TksReadAhead *
tks_read_ahead_new (TksBatchReader *reader)
{
  g_autofree TksReadAhead *self = g_new0 (TksReadAhead, 1);

  self->reader = reader;
  self->locale = uselocale ((locale_t) 0);
  sem_init (&self->filled, FALSE, 0);
  sem_init (&self->vacant, FALSE, N_SLOTS);
  return pthread_create (&self->thread, NULL, fill_slots, self) == 0 ? g_steal_pointer (&self)
                                                                     : NULL;
}

void
tks_read_ahead_free (TksReadAhead *self)
{
  pthread_join (self->thread, NULL);
  for (gsize i = 0; i < N_SLOTS; i++)
    tks_batch_clear (&self->slots[i]);
  sem_destroy (&self->filled);
  sem_destroy (&self->vacant);
  g_free (self);
}

gboolean
tks_read_ahead_next (TksReadAhead *self, TksBatch *batch)
{
  TksBatch *slot = &self->slots[self->n_given++ % N_SLOTS];
  TksBatch spent = *batch;

  wait_for (&self->filled);
  *batch = *slot;
  *slot = spent;
  sem_post (&self->vacant);
  return batch->bytes.len > 0;
}
