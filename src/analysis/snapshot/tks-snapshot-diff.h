/* What changed between two snapshots. The collector moves closures, so they are matched by their
 * kinds and their paths, and never by address. */
#pragma once

#include "analysis/snapshot/tks-path-tree.h"

/* A row for each key of the census that either has, whose subject is its number. */
TksTable *tks_census_diff_new (TksGraph *const graphs[TKS_N_SIDES]);

/* Along which paths the closures called @name have grown, or all closures if it is NULL. */
TksPathTree *tks_growth_new (TksGraph *const graphs[TKS_N_SIDES], const char *name,
                             TksTable **paths);
