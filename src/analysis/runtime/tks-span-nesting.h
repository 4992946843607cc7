/* Spans within spans. One lies in the innermost closed span of its thread that contains it. */
#pragma once

#include "analysis/runtime/tks-user-spans.h"

/* For each span, that around it or TKS_NONE. */
guint32 *tks_spans_nest (const TksUserSpans *spans);

/* For each span, its time within @range in which no span inside it was open. */
guint64 *tks_spans_measure_self (const TksUserSpans *spans, const guint32 *parents, TksSpan range);

/* What the thread of a closed span allocated, by GHC's own markers; or TKS_UNKNOWN. */
guint64 tks_span_measure_allocation (const TksRun *run, const TksUserSpan *span);
