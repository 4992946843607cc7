/* How long a program's own spans took. A span belongs to the range in which it starts. */
#pragma once

#include "analysis/runtime/tks-schedule.h"
#include "analysis/shapes/tks-durations.h"
#include "analysis/shapes/tks-query.h"

/* A row for each name, whose index is its subject. */
TksTable *tks_span_table_new (const TksSchedule *schedule, TksSpan range);

/* Of the closed spans with one name. */
TksAmountColumn tks_span_durations (const TksUserSpans *spans, guint32 name, TksSpan range);
