/* The few things about a run that are worth a sentence. docs/figures.md has their conditions. */

#pragma once

#include "analysis/tks-heap-stats.h"

/* @stats are those of @range, which is @duration_ns long. */
TksTable *tks_finding_table_new (const TksHeapStats *stats, TksSpan range, guint64 duration_ns);
