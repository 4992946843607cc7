/* The profiler's timer misses ticks on a busy machine, and the samples then add up to less than the
 * time that passed. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"

/* From this share on, people are told. */
#define TKS_NOTABLE_TICK_LOSS 0.1

/* The share of the ticks due within @range that left no sample; NAN if the run cannot tell. */
double tks_run_measure_lost_ticks (const TksRun *run, TksSpan range);

/* What a notable loss does to the figures; or else NULL. */
char *tks_lost_ticks_explain (double share);

void tks_report_lost_ticks (TksReport *report, const TksRun *run, TksSpan range);
