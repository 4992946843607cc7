/* Spans within spans. One lies in the innermost closed span of its thread that contains it. */
#pragma once

#include "analysis/runtime/tks-user-spans.h"

/* For each span, that around it or TKS_NONE. */
guint32 *tks_spans_nest (const TksUserSpans *spans);

/* Adds each span's time within @range in which no span inside it was open to one of the @sums: that
 * which @groups has for it, or without those, that of its name. */
void tks_spans_add_self (const TksUserSpans *spans, const guint32 *parents, TksSpan range,
                         const guint32 *groups, guint64 *sums);

/* What the thread of a closed span allocated, by GHC's own markers; or TKS_UNKNOWN. */
guint64 tks_span_measure_allocation (const TksRun *run, const TksUserSpan *span);
