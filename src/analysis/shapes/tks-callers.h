/* Reading a tree from the leaves towards the root.
 *
 * A whole inverted tree has a node for each frame of each stack: tens of millions for a large
 * profile. So it is worked out one level at a time, and only where someone looks. */
#pragma once

#include "analysis/shapes/tks-tree.h"

/* Stacks that have been read as far as @node. */
typedef struct
{
  guint32 node;
  guint64 weight;
} TksClimber;

typedef TKS_COLUMN (TksClimber) TksClimbers;

/* The climbers that have reached one function. */
typedef struct
{
  guint32 frame;
  guint64 weight;
  TksClimbers climbers;
} TksCaller;

typedef TKS_COLUMN (TksCaller) TksCallers;

/* Every function with a cost of its own, the heaviest first. */
TksCallers tks_callers_of_leaves (const TksTree *tree);

/* The functions one step nearer the root, the heaviest first. The root and lanes call nothing. */
TksCallers tks_callers_of (const TksTree *tree, const TksCaller *callee);
gboolean tks_caller_has_callers (const TksTree *tree, const TksCaller *callee);

/* The two halves of a sandwich, each with @frame at its root. Of nested calls, the outermost
 * counts. Callers too light to see are left out of very large results. */
TksTree *tks_callers_tree_new (const TksTree *tree, guint32 frame);
TksTree *tks_callees_tree_new (const TksTree *tree, guint32 frame);
