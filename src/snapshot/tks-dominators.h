/* The dominator tree of a heap: what each closure alone keeps alive.
 *
 * Weak pointers do not count. What only they reach hangs from the roots, and has no bearing on the
 * rest. */
#pragma once

#include "snapshot/tks-graph.h"

struct _TksDominators
{
  /* For each node. */
  guint32 *parents;  /* The nearest node that every path to it passes; TKS_NONE for the roots. */
  guint64 *retained; /* Its size, and that of all that it dominates. */

  /* The tree in preorder: the node at each position, and the position after its subtree. */
  guint32 *order;
  guint32 *ends;
};

/* They are worked out when they are first wanted, once, whichever threads ask. */
const TksDominators *tks_graph_get_dominators (TksGraph *graph);
