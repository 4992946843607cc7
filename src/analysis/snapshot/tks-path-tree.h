/* Paths from the roots to closures, merged into one tree that is weighted by the closures' bytes.
 *
 * A step is a kind of closure. A run of one kind, such as the cells of a list or the nodes of a
 * map, is one step, and a short cycle of steps that repeats is there once. */
#pragma once

#include "analysis/shapes/tks-tree.h"
#include "analysis/snapshot/tks-closure-set.h"

/* The longest cycle of steps that is folded. */
#define TKS_MAX_FOLDED_CYCLE 8

/* One way from the roots to each of some nodes. */
typedef struct
{
  TksGraph *graph;
  const guint32 *order; /* The roots' node first, and parents before their children. */
  gsize n_ordered;
  const guint32 *parents; /* For each node; TKS_NONE for those without a way. */
  gboolean are_holders;   /* A parent points straight at its child. */
} TksWays;

/* Reference-counted, and never changed. */
typedef struct
{
  TksTree *tree;
  guint32 *examples; /* For each node of the tree, the closure there that most bytes lie behind. */
} TksPathTree;

TksPathTree *tks_path_tree_new (const TksWays *ways, const TksClosureSet *set);
TksPathTree *tks_dominator_tree_new (TksGraph *graph);

/* The bytes that the later of two heaps has gained at the end of each path. The tree's examples are
 * closures of the later one. Sets @table to the paths that have gained most. */
TksPathTree *tks_growth_tree_new (const TksWays ways[TKS_N_SIDES],
                                  TksClosureSet *const sets[TKS_N_SIDES], TksTable **table);

TksPathTree *tks_path_tree_ref (TksPathTree *self);
void tks_path_tree_unref (TksPathTree *self);

/* A row for each step, in preorder, with its depth. A @limit other than 0 keeps the heaviest. */
TksTable *tks_path_tree_to_table (const TksPathTree *self, const TksGraph *graph, guint64 limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksPathTree, tks_path_tree_unref)
