/* The figures of whole runs that are compared, over any number of runs. */

#pragma once

#include "analysis/compare/tks-estimate.h"
#include "analysis/shapes/tks-report.h"

typedef enum
{
  TKS_METRIC_DURATION,
  TKS_METRIC_USER_TIME,
  TKS_METRIC_GC_TIME,
  TKS_METRIC_MUTATOR_TIME,
  TKS_METRIC_ALLOCATED,
  TKS_METRIC_PROFILED_ALLOCATED,
  TKS_METRIC_COPIED,
  TKS_METRIC_RESIDENCY,
  TKS_METRIC_MEMORY,
  TKS_METRIC_RESIDENT,
  TKS_METRIC_CENSUS_PEAK,
  TKS_METRIC_COLLECTIONS,
  TKS_METRIC_MAJOR_COLLECTIONS,
  TKS_METRIC_LONGEST_PAUSE,
  TKS_METRIC_LONGEST_SYNC,
  TKS_METRIC_LIVE_SIZE,
  TKS_METRIC_CLOSURES,
  TKS_N_METRICS,
} TksMetricKind;

typedef struct
{
  const char *section; /* This and the next are as in a summary. */
  const char *key;
  const char *title; /* Not translated, like the next. */
  const char *noun;  /* Within a sentence. */
  TksCellType type;
  TksNoise noise;
} TksMetric;

extern const TksMetric tks_metrics[TKS_N_METRICS];

/* The first with @key; or NULL. */
const TksMetric *tks_metric_find (const char *key);

/* Joined by commas. */
char *tks_metrics_dup_keys (void);

/* All zeros is of no runs. */
typedef struct
{
  guint n_runs;
  TksMoments of[TKS_N_METRICS];
} TksTotals;

void tks_totals_add (TksTotals *self, const TksReport *figures);

/* Whether every run gives it. */
static inline gboolean
tks_totals_have (const TksTotals *self, TksMetricKind kind)
{
  return self->of[kind].n == self->n_runs;
}

/* Its mean; unknown unless every run gives it. */
TksCell tks_totals_get_cell (const TksTotals *self, TksMetricKind kind);

TksEstimate tks_totals_estimate (const TksTotals *before, const TksTotals *after,
                                 TksMetricKind kind, double risk);
