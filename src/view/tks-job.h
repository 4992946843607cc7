/* Keeps analyses off the main thread. One runs at a time for each job, and of the requests that
 * come meanwhile only the newest is run, so dragging a selection never builds up a queue. */
#pragma once

#include <gio/gio.h>

/* A request is a struct that holds the question and receives the answer. */
typedef struct
{
  void (*work) (gpointer request);                 /* In a worker thread. */
  void (*show) (gpointer owner, gpointer request); /* In the main thread. */
  GDestroyNotify free;
} TksJobSteps;

typedef struct _TksJob TksJob;

TksJob *tks_job_new (const TksJobSteps *steps, gpointer owner);

/* Takes over @request. */
void tks_job_submit (TksJob *self, gpointer request);

/* Nothing is shown after this. Work under way finishes by itself. */
void tks_job_free (TksJob *self);
