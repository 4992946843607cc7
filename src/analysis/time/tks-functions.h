/* A tree's costs without the tree: by function, module, file or line. A stack counts once towards
 * a total, however often it passes through. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-table.h"
#include "analysis/shapes/tks-tree.h"

typedef struct
{
  guint64 self;
  guint64 total;
  guint32 counted_until; /* The end of its outermost call so far. */
} TksCost;

/* Returns, for each frame, the frame that stands for its group. */
guint32 *tks_frames_group (const TksLegend *legend, TksGrouping grouping);

/* Returns the cost of each group. @groups has a number below @n_groups for each frame. */
TksCost *tks_costs_new (const TksTree *tree, const guint32 *groups, gsize n_groups);

/* A row's subject is the frame that stands for it. @only_frames may be NULL, or say for each frame
 * whether its row is wanted. */
TksTable *tks_function_table_new (const TksTree *tree, TksGrouping grouping,
                                  const guint8 *only_frames);

/* Likewise, where the @groups of @grouping and their @costs are known. */
TksTable *tks_function_table_new_for_costs (const TksTree *tree, TksGrouping grouping,
                                            const guint32 *groups, const TksCost *costs,
                                            const guint8 *only_frames);

/* Returns the cost of the frames that start on each line of @file, from 0 to @n_lines. */
TksCost *tks_line_costs_new (const TksTree *tree, const char *file, guint n_lines);
