/* Searches the flags of the runtime. docs/tune.md has the method. */

#pragma once

#include "analysis/compare/tks-estimate.h"
#include "program/tks-ghc-build.h"
#include "view/options/tks-record-options.h"

/* Each set-up has at most one flag of each. */
typedef enum
{
  TKS_KNOB_COLLECTOR,
  TKS_KNOB_NURSERY,
  TKS_KNOB_CAPABILITIES,
  TKS_KNOB_PARALLEL_GC,
  TKS_KNOB_CHUNKS,
  TKS_KNOB_FACTOR,
  TKS_N_KNOBS,
} TksKnob;

typedef struct
{
  const char *settings[TKS_N_KNOBS]; /* Interned, or NULL. */
  char *flags;                       /* All of those; empty for the default. */
  TksMoments figures[TKS_N_GOALS];
  TksMoments finals; /* The goal's, in runs that played no part in choosing it. */
  guint n_capabilities;
  gboolean is_out; /* It has failed, or had to be stopped. */
} TksCandidate;

typedef struct
{
  /* To be filled in. */
  const char *const *command;
  TksGhcBuild build;
  TksGoal goal;
  guint64 budget_ns;

  /* The outcome. */
  GPtrArray *candidates; /* The default first. */
  gboolean was_interrupted;

  /*< private >*/
  gint64 start_us;
  guint64 free_bytes;
  guint n_runs;
  GError *error;
} TksTuner;

/* Reports each run on standard error. Fails unless the default has run once. */
gboolean tks_tuner_run (TksTuner *self, GError **error);
void tks_tuner_clear (TksTuner *self);

/* Those that are not out, the best first. */
GPtrArray *tks_tuner_rank (const TksTuner *self);

/* Against the default. It is not judged unless both have had two final runs. */
TksEstimate tks_tuner_judge (const TksTuner *self, const TksCandidate *candidate);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksTuner, tks_tuner_clear)
