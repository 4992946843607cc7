/* The weights of a live run's stacks, to which each update adds its new samples. A sketch of them
 * is a tree with as much as a picture of the whole can show, and costs the same however long the
 * run.
 *
 * A run's frames get other numbers as it grows, so here each has an id that lasts. All zeros is
 * empty. */

#pragma once

#include "analysis/time/tks-time-tree.h"

typedef struct
{
  guint64 self;
  guint64 total;
  guint32 first_child; /* The children form a list, which the root ends. */
  guint32 next_sibling;
  guint32 height;   /* The depth of the deepest stack on top of it, less its own. */
  guint32 stand_in; /* Its stack in the sketch that is being made; or 0. */
} TksStackSum;

typedef struct
{
  guint32 node;
  TKS_COLUMN (TksMoment) moments; /* The last sample in each slot of time. */
} TksLaneSum;

typedef struct
{
  TksStacks stacks; /* Whose frames are ids. */
  TKS_COLUMN (TksStackSum) sums;
  TKS_COLUMN (TksLaneSum) lanes;
  TksIdMap lane_indices; /* By the id of the lane's frame. */
  guint slot_bits;       /* A slot lasts two to this power of nanoseconds. */
} TksStackSums;

/* @ids has one for each frame of @addition. */
void tks_stack_sums_add (TksStackSums *self, const TksTimeStacks *addition, const guint32 *ids);

/* @latest is the last addition. The tree takes over its sequence. @frames has that of each id. */
TksTree *tks_stack_sums_sketch (TksStackSums *self, TksTimeStacks *latest, const guint32 *ids,
                                const guint32 *frames);

void tks_stack_sums_clear (TksStackSums *self);
