/* How a set of durations is spread. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "base/tks-ranking.h"

/* Percentiles are by nearest rank, so each is one of the durations. Of none they are unknown. */
typedef struct
{
  guint64 count;
  guint64 total_ns;
  guint64 median_ns;
  guint64 p90_ns;
  guint64 p99_ns;
  guint64 max_ns;
} TksSpread;

/* Sorts @durations. */
TksSpread tks_spread_of (TksAmountColumn *durations);
TksSpread tks_spread_of_ranking (TksRanking *durations, guint64 total_ns);
void tks_spread_report (const TksSpread *self, TksReport *report);

/* The columns of a histogram. */
enum
{
  TKS_HISTOGRAM_LIMIT, /* A row counts what is longer than the limit before, up to its own. */
  TKS_HISTOGRAM_COUNT,
  TKS_HISTOGRAM_TOTAL,
  TKS_HISTOGRAM_EARLIER, /* Only in that of a comparison: the count before. */
};

#define TKS_HISTOGRAM_STEPS 59

/* A row's subject is its step. */
guint64 tks_histogram_get_limit (guint32 step);

/* Its limits go 1, 2, 5, 10… from the shortest of the sorted @durations to the longest. */
TksTable *tks_histogram_new (const TksAmountColumn *durations);
