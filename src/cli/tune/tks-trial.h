/* One run of a program with flags for its runtime, measured by the runtime itself. */

#pragma once

#include <gio/gio.h>

typedef enum
{
  TKS_TRIAL_DONE,
  TKS_TRIAL_FAILED,
  TKS_TRIAL_TOO_SLOW,
  TKS_TRIAL_TOO_BIG,
  TKS_TRIAL_INTERRUPTED,
} TksTrialEnd;

typedef struct
{
  /* To be filled in. */
  const char *const *command;
  const char *flags; /* They override those of the command. */
  guint64 max_ns;
  guint64 max_bytes;

  /* The outcome. */
  TksTrialEnd end;
  char *complaint; /* If it has failed: how, and the last that it wrote to standard error. */
  guint64 duration_ns;
  guint64 heap_bytes;
  guint64 pause_ns;
  guint n_capabilities;
} TksTrial;

/* Fails only if the program cannot be started. Its output is dropped. A file on standard input is
 * its input each time, and otherwise it has none. */
gboolean tks_trial_run (TksTrial *self, GError **error);
void tks_trial_clear (TksTrial *self);

/* What a program can take without making the machine, or its container, run short. */
guint64 tks_measure_free_memory (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksTrial, tks_trial_clear)
