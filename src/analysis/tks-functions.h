/* A tree's costs, function by function. */
#pragma once

#include "analysis/tks-table.h"
#include "analysis/tks-tree.h"

/* A row's subject is its frame. A function that calls itself counts once towards its total.
 * @only_frames may be NULL, or say for each frame whether it is wanted. */
TksTable *tks_function_table_new (const TksTree *tree, const guint8 *only_frames);
