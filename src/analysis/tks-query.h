/* Which part of a run a question is about. The window's selection and the command line's flags
 * both build one of these and call the same analyses, so they cannot disagree. */
#pragma once

#include "model/tks-run.h"

typedef enum
{
  TKS_BUILT_INS_BUSY, /* All but IDLE. */
  TKS_BUILT_INS_ALL,
  TKS_BUILT_INS_NONE, /* As +RTS -p counts. */
} TksBuiltIns;

typedef struct
{
  TksSpan range; /* Both ends are included. */
  TksBuiltIns built_ins;
} TksQuery;

#define TKS_WHOLE_RUN ((TksSpan){ 0, G_MAXUINT64 })
#define TKS_QUERY_INIT ((TksQuery){ .range = TKS_WHOLE_RUN })

static inline gboolean
tks_span_equal (TksSpan a, TksSpan b)
{
  return a.start_ns == b.start_ns && a.end_ns == b.end_ns;
}

static inline gboolean
tks_span_is_whole (TksSpan self)
{
  return tks_span_equal (self, TKS_WHOLE_RUN);
}

static inline TksSpan
tks_span_clamp (TksSpan self, TksSpan bounds)
{
  guint64 start_ns = CLAMP (self.start_ns, bounds.start_ns, bounds.end_ns);
  return (TksSpan){ start_ns, CLAMP (self.end_ns, start_ns, bounds.end_ns) };
}

/* The rows from @first up to, but without, @end. */
typedef struct
{
  gsize first;
  gsize end;
} TksRows;

/* The rows within @range of a column that is sorted by time. */
#define tks_rows_within(column, range)                            \
  ((TksRows){ tks_column_count_before (column, (range).start_ns), \
              tks_column_count_until (column, MAX ((range).start_ns, (range).end_ns)) })

/* The first marker from row @first on whose text begins with @prefix, or NULL. */
const TksMarker *tks_run_find_marker (const TksRun *run, gsize first, const char *prefix);
