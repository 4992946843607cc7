/* The tree of a run that grows, at the cost of the samples that are new. */

#pragma once

#include "analysis/time/tks-functions.h"

/* Returns a sketch, which serves a picture of the whole alone, if that saves time; or else the
 * whole tree. The table of its @functions is complete either way. */
TksTree *tks_live_tree_new (TksRun *run, const TksQuery *query, TksGrouping grouping,
                            TksTable **functions);
