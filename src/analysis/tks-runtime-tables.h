/* The tables of what the runtime did within a range. Pauses and spans belong to the range in which
 * they start; the times of threads and capabilities are cut at its ends. */
#pragma once

#include "analysis/tks-durations.h"
#include "analysis/tks-query.h"
#include "analysis/tks-schedule.h"

/* Subjects are the indices of collections, threads, capabilities and names of spans. */
TksTable *tks_pause_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_thread_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_capability_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_spark_table_new (const TksSchedule *schedule, TksSpan range);
TksTable *tks_span_table_new (const TksSchedule *schedule, TksSpan range);

TksAmountColumn tks_pause_durations (const TksRuntime *runtime, TksSpan range);

/* Of the closed spans with one name. */
TksAmountColumn tks_span_durations (const TksUserSpans *spans, guint32 name, TksSpan range);

/* All of them, with the figures of +RTS -s. */
TksReport *tks_runtime_report_new (const TksSchedule *schedule, TksSpan range);
