/* The closures that a heap's roots reach, and the pointers between them. It never changes once it
 * is built, so any thread may read it. */
#pragma once

#include "snapshot/tks-closure.h"

#include <gio/gio.h>

/* The node that points at every root. It is no closure. */
#define TKS_ROOTS_NODE 0

/* An edge is the node that it leads to, with this bit if it does not keep that alive. */
#define TKS_WEAK_EDGE ((guint32) 1 << 31)

typedef struct _TksDominators TksDominators;

#define TKS_TYPE_GRAPH (tks_graph_get_type ())
G_DECLARE_FINAL_TYPE (TksGraph, tks_graph, TKS, GRAPH, GObject)

struct _TksGraph
{
  GObject parent_instance;

  TksImage *image;
  TksInfos infos;

  /* For each node, in breadth-first order. A closure that cannot be read is a node too. */
  guint32 n_nodes;
  TksAmountColumn addresses;
  TksIndexColumn node_infos;
  TksIndexColumn sizes;
  TksIndexColumn first_edges; /* And one more, where the last node's end. */
  TksIndexColumn edges;

  TksIndexColumn saved_objects; /* That the program has offered for inspection. */
  guint64 n_closures;           /* That could be read. */
  guint64 n_bytes;
  guint64 n_missing;
  guint64 n_malformed;
  guint64 n_incomplete;

  TksDominators *dominators; /* See tks_graph_get_dominators(). */
};

/* Walks @image from its roots, and takes it over. If @cancellable stops it, the graph is unfinished
 * and fit only to be dropped. */
TksGraph *tks_graph_new (TksImage *image, GCancellable *cancellable);

static inline const TksInfo *
tks_graph_get_info (const TksGraph *self, guint32 node)
{
  return &self->infos.tables.at[self->node_infos.at[node]];
}

static inline gboolean
tks_graph_is_closure (const TksGraph *self, guint32 node)
{
  return self->node_infos.at[node] >= TKS_FIRST_REAL_INFO;
}

static inline guint32
tks_graph_count_edges (const TksGraph *self, guint32 node)
{
  return self->first_edges.at[node + 1] - self->first_edges.at[node];
}

/* A node has an edge for each of its pointer fields that is not 0, in their order. */
static inline guint32
tks_graph_get_target (const TksGraph *self, guint32 node, guint32 nth)
{
  return self->edges.at[self->first_edges.at[node] + nth] & ~TKS_WEAK_EDGE;
}

/* Returns TKS_NONE if no node is at @address, which may be tagged. It looks at every node. */
guint32 tks_graph_find (const TksGraph *self, guint64 address);

void tks_graph_decode (TksGraph *self, guint32 node, TksClosure *closure);

/* Whether it lies in the executable, and not on the heap. */
gboolean tks_graph_is_static (TksGraph *self, guint32 node);

/* Whether it is a thunk that has been evaluated, and only points at its value. */
gboolean tks_graph_is_indirection (const TksGraph *self, guint32 node);

/* What @node stands for: itself, unless it is an indirection. */
guint32 tks_graph_skip_indirections (const TksGraph *self, guint32 node);
