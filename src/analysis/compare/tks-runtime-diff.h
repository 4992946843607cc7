/* How long pauses and spans take on both sides, over any number of runs. */

#pragma once

#include "analysis/compare/tks-estimate.h"
#include "analysis/shapes/tks-durations.h"
#include "analysis/shapes/tks-query.h"

typedef enum
{
  TKS_RANK_MEDIAN,
  TKS_RANK_90TH,
  TKS_RANK_99TH,
  TKS_RANK_LONGEST,
  TKS_N_RANKS,
} TksRank;

/* Of the pauses, or of the spans with one name. */
typedef struct
{
  char *name;
  TksMoments ranks[TKS_N_RANKS][TKS_N_SIDES]; /* Over the runs that have any. */
  guint64 counts[TKS_N_SIDES];                /* These three are summed over the runs. */
  double totals_ns[TKS_N_SIDES];
  guint64 bars[TKS_N_SIDES][TKS_HISTOGRAM_STEPS];
  TksEstimate estimates[TKS_N_RANKS]; /* Once finished, and if both sides have any. */
} TksDurationsChange;

/* All zeros is of no runs. */
typedef struct
{
  guint n_runs[TKS_N_SIDES];
  TksDurationsChange pauses;
  TKS_COLUMN (TksDurationsChange) spans;
  GHashTable *indices; /* Of those, by name. */

  /* Once it is finished. Each is NULL without data. */
  TksTable *pause_table;
  TksTable *span_table; /* A row's subject is one of the @spans. */
} TksRuntimeDiff;

void tks_runtime_diff_add (TksRuntimeDiff *self, TksSide side, const TksRun *run, TksSpan range);
void tks_runtime_diff_finish (TksRuntimeDiff *self);
void tks_runtime_diff_clear (TksRuntimeDiff *self);

/* NULL if no span has that name. */
const TksDurationsChange *tks_runtime_diff_find (const TksRuntimeDiff *self, const char *name);

/* One histogram of both sides, with the counts of a mean run. */
TksTable *tks_runtime_diff_dup_histogram (const TksRuntimeDiff *self,
                                          const TksDurationsChange *durations);

static inline gboolean
tks_durations_are_paired (const TksDurationsChange *self)
{
  return self->counts[TKS_BEFORE] > 0 && self->counts[TKS_AFTER] > 0;
}

const TksNoise *tks_rank_get_noise (TksRank rank);
