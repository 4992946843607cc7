/* Runs a program, or attaches to one, and follows it to the Haskell process that is to be recorded.
 */
#pragma once

#include "record/tks-signals.h"
#include "record/tks-subject.h"

typedef struct
{
  /* To be filled in. */
  const char *const *command; /* Or NULL, to attach to @root. */
  pid_t root;
  int output_fd;
  guint64 period_ns;
  guint64 duration_ns; /* Or 0. */
  gboolean without_perf;
  TksWishes wishes;
  TksSignals *signals;

  /* The outcome. */
  TksSubject *subject; /* NULL if only a launcher ran. */
  guint n_passed_over; /* Further Haskell programs. */
  gboolean has_ended;
  int wait_status;
} TksRecorder;

/* Returns when the file is finished, and nothing is traced any more. */
gboolean tks_recorder_run (TksRecorder *self, GError **error);

/* Waits for a program that we have started, if it has outlived its recording. */
void tks_recorder_wait (TksRecorder *self);
void tks_recorder_clear (TksRecorder *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksRecorder, tks_recorder_clear)
