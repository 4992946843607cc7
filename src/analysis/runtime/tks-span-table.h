/* How long a program's own spans took. A span belongs to the range in which it starts. */
#pragma once

#include "analysis/runtime/tks-schedule.h"
#include "analysis/shapes/tks-durations.h"
#include "analysis/shapes/tks-query.h"

/* A row for each name, whose index is its subject. */
TksTable *tks_span_table_new (const TksSchedule *schedule, TksSpan range);

/* Of the closed spans with one name. */
TksAmountColumn tks_span_durations (const TksUserSpans *spans, guint32 name, TksSpan range);

/* Durations from above @above_ns up to @up_to_ns. */
typedef struct
{
  guint64 above_ns;
  guint64 up_to_ns;
} TksLengths;

#define TKS_ANY_LENGTH ((TksLengths){ 0, G_MAXUINT64 })
#define TKS_MAX_SLOWEST 1000

static inline gboolean
tks_lengths_have (TksLengths self, guint64 duration_ns)
{
  return (duration_ns > self.above_ns || self.above_ns == 0) && duration_ns <= self.up_to_ns;
}

/* The longest closed spans, of one @name unless that is TKS_NONE. A row's subject is its span. With
 * the threads' histories, each is split by what its thread did. */
TksTable *tks_slowest_span_table_new (const TksSchedule *schedule, TksSpan range, guint32 name,
                                      TksLengths lengths);
