/* Every kind of call stacks, as the one weighted tree. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-tree.h"

/* The profile that @kind means for this run. */
const TksProfile *tks_run_get_profile (const TksRun *run, TksTreeKind kind);

TksTree *tks_time_tree_new (TksRun *run, const TksQuery *query);

/* Fails, saying why and what to do, if the run cannot answer @query: it lacks the kind, the
 * weight or the lanes, or has nothing by a name that a transform uses. */
gboolean tks_time_query_check (const TksRun *run, const TksQuery *query, GError **error);
