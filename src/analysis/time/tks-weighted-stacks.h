/* Stacks with weights, on their way from a profile to a tree. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-tree.h"

typedef struct
{
  const TksProfile *profile;
  const TksStacks *stacks; /* The profile's own, until they are reshaped. */
  TksStacks reshaped;
  guint64 *weights; /* Each stack's own. */

  /* The samples behind the weights, if they are to be grouped or put in order. */
  const TksSample *samples;
  guint32 *sample_nodes; /* TKS_NONE for one that does not count. */
  gsize n_samples;
} TksWeightedStacks;

/* All weights start at 0. */
void tks_weighted_stacks_init (TksWeightedStacks *self, const TksProfile *profile);

/* Likewise, with only the stacks of the samples in @rows, which become its samples. */
void tks_weighted_stacks_init_for_samples (TksWeightedStacks *self, const TksProfile *profile,
                                           TksRows rows);
void tks_weighted_stacks_clear (TksWeightedStacks *self);

/* As tks_transform_apply(). */
void tks_weighted_stacks_transform (TksWeightedStacks *self, const TksTransform *transform);

/* Puts one of the @frames in the place of each, and drops those for which that is TKS_NONE. A stack
 * that is left with no code goes to the libraries' frame. */
void tks_weighted_stacks_replace (TksWeightedStacks *self, const guint32 *frames,
                                  gboolean merges_neighbours);

/* Turns every stack upside down. */
void tks_weighted_stacks_reverse (TksWeightedStacks *self);

/* Hangs each sample's stack under its lane's frame. With @sequence, also lists the samples lane by
 * lane, by their stacks. This is the last step. */
void tks_weighted_stacks_group (TksWeightedStacks *self, TksLanes lanes, TksSequence *sequence);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksWeightedStacks, tks_weighted_stacks_clear)
