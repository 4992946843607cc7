/* Where the time went, as a weighted tree. */
#pragma once

#include "analysis/tks-query.h"
#include "analysis/tks-tree.h"

TksTree *tks_time_tree_new (TksRun *run, const TksQuery *query);
