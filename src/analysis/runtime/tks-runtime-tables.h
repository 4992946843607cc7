/* The tables of what the runtime did within a range. All times are cut at its ends. */
#pragma once

#include "analysis/runtime/tks-span-table.h"

/* Subjects are the indices of collections, threads and capabilities. */
TksTable *tks_pause_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_thread_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_capability_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_spark_table_new (const TksSchedule *schedule, TksSpan range);

TksAmountColumn tks_pause_durations (const TksRun *run, TksSpan range);

/* All of them, with the figures of +RTS -s. */
TksReport *tks_runtime_report_new (const TksSchedule *schedule, TksSpan range);
