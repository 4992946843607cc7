/* A weighted call tree. Reference-counted, and never changed.
 *
 * Nodes are in preorder, the heaviest child first, so a subtree is a range of nodes and nothing
 * that walks it needs to recurse. A node without weight is left out, unless it is the root. */
#pragma once

#include "analysis/tks-cell.h"
#include "model/tks-profile.h"

#include <glib-object.h>

typedef enum
{
  TKS_UNIT_SAMPLES,
  TKS_UNIT_BYTES,
  TKS_UNIT_ENTRIES,
} TksUnit;

/* What a tree's numbers and frames mean. */
typedef struct
{
  GObject *owner; /* Keeps the frames alive. */
  const TksFrame *frames;
  gsize n_frames;
  TksUnit unit;
  guint64 sample_ns; /* The time that one sample stands for, or 0. */
} TksLegend;

typedef struct
{
  guint32 parent; /* TKS_NONE for the root. */
  guint32 frame;
  guint32 depth;
  guint32 end; /* One past its last descendant: its next sibling, if it has one. */
  guint64 self;
  guint64 total;
} TksTreeNode;

typedef struct
{
  TksLegend legend;
  TksTreeNode *nodes;
  guint32 n_nodes;
  guint32 max_depth;
} TksTree;

/* @weights has the weight of each of the @stacks, without that of the stacks on top of it. */
TksTree *tks_tree_new (const TksLegend *legend, const TksStacks *stacks, const guint64 *weights);
TksTree *tks_tree_ref (TksTree *self);
void tks_tree_unref (TksTree *self);

static inline guint64
tks_tree_get_total (const TksTree *self)
{
  return self->nodes[TKS_ROOT].total;
}

static inline const TksFrame *
tks_tree_get_frame (const TksTree *self, guint32 node)
{
  return &self->legend.frames[self->nodes[node].frame];
}

/* The frames from the root, which is left out, down to @node. */
GArray *tks_tree_get_path (const TksTree *self, guint32 node);

/* The TksFrame pointers from @node up to the root. */
GPtrArray *tks_tree_list_frames (const TksTree *self, guint32 node);

/* These three return a node, or TKS_NONE. */
guint32 tks_tree_follow_path (const TksTree *self, const GArray *path);
guint32 tks_tree_find_same (const TksTree *self, const TksTree *other, guint32 node);
guint32 tks_tree_find_heaviest (const TksTree *self, guint32 frame);

const char *tks_unit_get_key (TksUnit self);

/* A weight as people think of it: time if samples have a known length, else a count or bytes. */
TksCellType tks_legend_get_cell_type (const TksLegend *self);
TksCell tks_legend_to_cell (const TksLegend *self, guint64 weight);

/* Likewise, and with the word for its unit: "1.20 s", "350 samples". */
char *tks_legend_format (const TksLegend *self, guint64 weight);

/* Likewise, and with its share of the tree: "1.20 s (45.0%)". */
char *tks_tree_format_weight (const TksTree *self, guint64 weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksTree, tks_tree_unref)
