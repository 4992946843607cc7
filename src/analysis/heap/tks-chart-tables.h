/* What the heap chart draws, as tables. */
#pragma once

#include "analysis/heap/tks-series.h"

/* One row for each band at each census of @stats, from the top band down. */
TksTable *tks_series_table_new (TksSeries *series, const TksHeapStats *stats);

/* One row for each reading of live bytes, blocks in use and heap size, by time. */
TksTable *tks_gauge_table_new (TksRun *run, TksSpan range);

TksTable *tks_marker_table_new (TksRun *run, const TksMarkers *markers, TksSpan range);
