/* How long a program's own spans took. A span belongs to the range in which it starts. */
#pragma once

#include "analysis/tks-durations.h"
#include "analysis/tks-query.h"
#include "analysis/tks-schedule.h"

/* A row for each name, whose index is its subject. */
TksTable *tks_span_table_new (const TksSchedule *schedule, TksSpan range);

/* Of the closed spans with one name. */
TksAmountColumn tks_span_durations (const TksUserSpans *spans, guint32 name, TksSpan range);
