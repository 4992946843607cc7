/* What a slice needs from outside its range, so that its figures are those of the range. */
#pragma once

#include "model/tks-run.h"

typedef struct
{
  TksSpan reach;     /* The range, and the collections that are under way at its ends. */
  TksIdMap of_spans; /* The times outside it at which a span that it cuts starts or stops. */
  guint64 last_span_ns;
} TksSliceEdges;

TksSliceEdges tks_slice_edges_find (const TksRun *run, TksSpan range);

/* The log's own, which also declares @range and the gaps in it. */
void tks_slice_write_header (const TksRun *run, TksSpan range, GString *log);
