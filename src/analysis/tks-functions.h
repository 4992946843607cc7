/* A tree's costs, function by function. */
#pragma once

#include "analysis/tks-table.h"
#include "analysis/tks-tree.h"

/* A row's subject is its frame. A function that calls itself counts once towards its total. */
TksTable *tks_function_table_new (const TksTree *tree);
