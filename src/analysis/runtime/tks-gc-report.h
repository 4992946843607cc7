/* The report of +RTS -s, for any range of time. Each of these begins a section. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"

void tks_report_gc (TksReport *report, TksRun *run, TksSpan range);
void tks_report_nonmoving (TksReport *report, const TksRun *run, TksSpan range);

/* Returns FALSE if the log has no counters. */
gboolean tks_report_sparks (TksReport *report, const TksRun *run, TksSpan range);
