/* Bands shaped like a given one: often the rest of the same structure, or what holds it. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

/* The few buckets whose changes from census to census are most like those of @bucket, by the
 * cosine of the two series of changes. A row's subject is its bucket. */
TksTable *tks_similar_table_new (const TksHeapStats *stats, guint32 bucket);
