/* Every kind of call stacks, as the one weighted tree. */
#pragma once

#include "analysis/time/tks-weighted-stacks.h"

/* The profile that @kind means for this run. */
const TksProfile *tks_run_get_profile (const TksRun *run, TksTreeKind kind);

TksTree *tks_time_tree_new (TksRun *run, const TksQuery *query);

/* Whether the answer is made of samples, and the lanes that those are then grouped by. */
gboolean tks_time_query_has_samples (const TksProfile *profile, const TksQuery *query);
TksLanes tks_time_query_get_lanes (const TksProfile *profile, const TksQuery *query);

/* All that a tree is laid out from. The last two are the caller's to free. */
typedef struct
{
  TksLegend legend;
  TksWeightedStacks weighted;
  TksSequence *sequence; /* Or NULL. */
} TksTimeStacks;

/* Unless @rows is NULL, it takes those samples alone, at a cost that follows their number. */
void tks_time_stacks_init (TksTimeStacks *self, TksRun *run, const TksQuery *query,
                           const TksRows *rows);

/* Fails, saying why and what to do, if the run cannot answer @query: it lacks the kind, the
 * weight or the lanes, or has nothing by a name that a transform uses. */
gboolean tks_time_query_check (const TksRun *run, const TksQuery *query, GError **error);
