/* The answer that comes before all figures. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"
#include "analysis/shapes/tks-report.h"

/* Adds the verdict, where the time went, the findings, the hottest functions and the largest bands.
 */
void tks_report_answer (TksReport *report, const TksHeapStats *stats, TksSpan range,
                        const TksOwnership *ownership);
