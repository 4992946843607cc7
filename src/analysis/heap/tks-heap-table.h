/* The table of heap buckets. A row's subject is its bucket. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

/* With @is_for_window it has sparklines, and a column for the size at the cursor. */
TksTable *tks_heap_table_new (const TksHeapStats *stats, gboolean is_for_window);

/* Returns a copy of @table, which was made from @stats, with each bucket's size in @census. */
TksTable *tks_heap_table_at_census (const TksTable *table, const TksHeapStats *stats, gsize census);
