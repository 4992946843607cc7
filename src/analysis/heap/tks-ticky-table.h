/* The counters of a -ticky build. A row's subject is its counter. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"

TksTable *tks_ticky_table_new (TksRun *run, TksSpan range);

/* Adds the totals of @table, and how much of the run's allocation they cover. */
void tks_ticky_table_report (const TksTable *table, const TksRun *run, TksSpan range,
                             TksReport *report);
