/* A weighted call tree. Reference-counted, and never changed.
 *
 * Nodes are in preorder, the heaviest child first, so a subtree is a range of nodes and nothing
 * that walks it needs to recurse. A node without weight is left out, unless it is the root. */
#pragma once

#include "analysis/compare/tks-change.h"
#include "model/tks-profile.h"
#include "model/tks-runtime.h"

#include <glib-object.h>

typedef enum
{
  TKS_UNIT_SAMPLES,
  TKS_UNIT_BYTES,
  TKS_UNIT_ENTRIES,
  TKS_UNIT_NANOSECONDS, /* As of samples that stand for one each. */
} TksUnit;

/* What a tree's numbers and frames mean. */
typedef struct
{
  GObject *owner; /* Keeps the frames alive. */
  const TksFrame *frames;
  gsize n_frames;
  TksUnit unit;
  guint64 sample_ns; /* The time that one sample stands for, or 0. */
  gboolean is_estimated;
  gboolean is_of_closures; /* A parent holds its children, and does not call them. */
  gboolean colours_packages;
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
  guint32 sample;
  guint32 node; /* TKS_NONE for a sample that does not count. */
} TksMoment;

typedef struct
{
  guint32 node; /* That all its stacks are under. */
  gsize first_moment;
  gsize end_moment;
  guint32 first_row; /* Lanes lie one after another, each with a row for each of its depths. */
  guint32 n_rows;
} TksSequenceLane;

/* The samples of a tree in time order, lane by lane. */
typedef struct
{
  TksSpan span;
  const TksSample *samples; /* All of the profile's. */
  guint64 max_sample_ns; /* A sample lasts until the next of its lane, but no longer than this. */
  TKS_COLUMN (TksMoment) moments;
  TKS_COLUMN (TksSequenceLane) lanes;
  guint32 n_rows;
} TksSequence;

static inline guint64
tks_sequence_get_time (const TksSequence *self, TksMoment moment)
{
  return self->samples[moment.sample].time_ns;
}

/* A sketch serves pictures of up to this many pixels. Time order takes three for a sample. */
#define TKS_MAX_SKETCH_WIDTH 4096

/* A picture of @length_ns shows only the last sample in each slot of two to this power of
 * nanoseconds, which is narrower than its columns. So a sketch needs no others. */
static inline guint
tks_sequence_get_slot_bits (guint64 length_ns)
{
  return g_bit_storage (length_ns / (TKS_MAX_SKETCH_WIDTH / 3)) - 1;
}

typedef struct
{
  TksLegend legend;
  guint64 whole; /* What shares are shares of: the total, or that of the tree it is part of. */
  gboolean is_inverted;  /* Children are callers, and a node's own weight means nothing. */
  gboolean is_sketch;    /* Its nodes have their true weights, but many are left out. */
  TksSequence *sequence; /* Or NULL. */
  guint64 extent; /* The weight that a flame graph has room for, if that is more than the total. */
  TksChange *changes; /* Or NULL. Of each node's total, in the difference of two trees. */
  TksCellType change_type;
  TksTreeNode *nodes;
  guint32 n_nodes;
  guint32 max_depth;
} TksTree;

/* @weights has the weight of each of the @stacks, without that of the stacks on top of it. */
TksTree *tks_tree_new (const TksLegend *legend, const TksStacks *stacks, const guint64 *weights);

/* Likewise, and frees @weights before it makes the nodes, which lowers the peak by a tenth. The
 * tree takes over @sequence, which may be NULL, and turns the stacks in it into nodes. */
TksTree *tks_tree_new_take (const TksLegend *legend, const TksStacks *stacks, guint64 *weights,
                            TksSequence *sequence);

/* Likewise, where @weights are kept, and include those of stacks that are left out, and
 * @own_weights do not. */
TksTree *tks_tree_new_sketch (const TksLegend *legend, const TksStacks *stacks,
                              const guint64 *weights, const guint64 *own_weights,
                              TksSequence *sequence);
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

/* With @groups, which has one for each frame, it looks for any frame of the group @frame. */
guint32 tks_tree_find_heaviest (const TksTree *self, guint32 frame, const guint32 *groups);

/* Whether its weights count samples of a known length. */
static inline gboolean
tks_legend_has_ticks (const TksLegend *self)
{
  return self->unit == TKS_UNIT_SAMPLES && self->sample_ns > 0;
}

const char *tks_unit_get_key (TksUnit self);
const char *tks_legend_explain_estimate (void);

/* A weight as people think of it: time if samples have a known length, else a count or bytes. */
TksCellType tks_legend_get_cell_type (const TksLegend *self);
TksCell tks_legend_to_cell (const TksLegend *self, guint64 weight);

/* Likewise, and with the word for its unit: "1.20 s", "350 samples". */
char *tks_legend_format (const TksLegend *self, guint64 weight);

/* Likewise, and with its share of the tree: "1.20 s (45.0%)". */
char *tks_tree_format_weight (const TksTree *self, guint64 weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksTree, tks_tree_unref)
