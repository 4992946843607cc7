#pragma once

#include "base/tks-output.h"
#include "snapshot/tks-graph.h"

/* Writes a snapshot that answers all that ghc-debug's own walk asks, and finishes @output. */
gboolean tks_snapshot_write (TksGraph *graph, TksOutput *output, GError **error);
