/* Keeps work off the main thread. An object has at most one job of each kind. A job runs one
 * request at a time, and of those that come meanwhile only the newest, so that dragging a selection
 * builds up no queue. When the object is disposed of, its jobs are cancelled. */
#pragma once

#include <gio/gio.h>

/* A request is a struct that holds the question and receives the answer. */
typedef struct
{
  gsize size;
  void (*work) (gpointer request); /* In a worker, with the job's as its current GCancellable. */
  void (*show) (gpointer owner,
                gpointer request); /* In the main thread, unless cancelled; or NULL. */
  GDestroyNotify clear;
  gboolean may_block; /* For ever, as on a pipe. Once it is cancelled, the next does not wait. */
} TksJobKind;

#define TKS_JOB_STEPS(Request, work, show, clear)                                     \
  sizeof (Request), (void (*) (gpointer)) work, (void (*) (gpointer, gpointer)) show, \
      (GDestroyNotify) clear

/* Takes over what @request holds. The one under way is still shown: even an answer that is out of
 * date is closer than the one on screen, and a stream would otherwise never get one. */
void tks_job_submit (gpointer owner, const TksJobKind *kind, gconstpointer request);

/* Nothing that has been submitted so far is shown. */
void tks_job_cancel (gpointer owner, const TksJobKind *kind);

/* For a worker to ask between its steps. */
static inline gboolean
tks_job_is_cancelled (void)
{
  return g_cancellable_is_cancelled (g_cancellable_get_current ());
}

/* Puts an answer on show. The job clears the one before, once the views have let go of it. */
#define tks_job_keep(shown, request)          \
  G_STMT_START                                \
  {                                           \
    __typeof__ (*(shown)) before_ = *(shown); \
    *(shown) = *(request);                    \
    *(request) = before_;                     \
  }                                           \
  G_STMT_END
