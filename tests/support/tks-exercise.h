/* Puts whatever was loaded through the analyses, the layouts and the writers. */
#pragma once

#include "model/tks-run.h"
#include "snapshot/tks-graph.h"

/* Everything but the exports, which are slow, and then export number @turn if it applies. */
void tks_exercise_run (TksRun *run, guint turn);

/* Also checks that its totals agree, and inspects the closure at @address. */
void tks_exercise_graph (TksGraph *graph, guint64 address);

/* Loads @data as the fuzzer of that name means it, and exercises the result if it has one. */
gboolean tks_exercise_input (const char *target, const guint8 *data, gsize length, guint turn);
