#pragma once

#include "analysis/shapes/tks-table.h"
#include "snapshot/tks-graph.h"

/* A table of closures, with a row for each frame of @thread's stack, the newest first. Frames of
 * one kind in a row are one row. */
TksTable *tks_stack_table_new (TksGraph *graph, guint32 thread);
