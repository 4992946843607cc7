#include "analysis/time/tks-weighted-stacks.h"

void
tks_weighted_stacks_init (TksWeightedStacks *self, const TksProfile *profile)
{
  *self = (TksWeightedStacks){ profile, &profile->stacks,
                               .weights = tks_new_large (guint64, profile->stacks.nodes.len) };
}

void
tks_weighted_stacks_clear (TksWeightedStacks *self)
{
  tks_stacks_clear (&self->reshaped);
  g_free (self->weights);
  g_free (self->sample_nodes);
}

static TksStacks
new_stacks (const TksWeightedStacks *self)
{
  TksStacks stacks;

  tks_stacks_init (&stacks, self->stacks->nodes.at[TKS_ROOT].frame);
  return stacks;
}

/* Takes over @stacks, with all weights at 0. Returns the old weights. */
static guint64 *
replace_stacks (TksWeightedStacks *self, TksStacks stacks)
{
  guint64 *old_weights = self->weights;

  tks_stacks_clear (&self->reshaped);
  self->reshaped = stacks;
  self->stacks = &self->reshaped;
  self->weights = tks_new_large (guint64, stacks.nodes.len);
  return old_weights;
}

/* @moves has the node in @stacks, or TKS_NONE, for each present stack that has weight. */
static void
move_weights (TksWeightedStacks *self, TksStacks stacks, const guint32 *moves)
{
  gsize n_old = self->stacks->nodes.len;
  g_autofree guint64 *old_weights = replace_stacks (self, stacks);

  for (gsize i = 0; i < n_old; i++)
    if (old_weights[i] > 0 && moves[i] != TKS_NONE)
      self->weights[moves[i]] += old_weights[i];
  for (gsize i = 0; i < self->n_samples; i++)
    if (self->sample_nodes[i] != TKS_NONE)
      self->sample_nodes[i] = moves[self->sample_nodes[i]];
}

void
tks_weighted_stacks_init_for_samples (TksWeightedStacks *self, const TksProfile *profile,
                                      TksRows rows)
{
  const TksStackNode *nodes = profile->stacks.nodes.at;
  g_auto (TksIdMap) copies = { 0 };
  TksIndexColumn path = { 0 };

  *self = (TksWeightedStacks){ profile, &profile->stacks,
                               .samples = profile->samples.at + rows.first,
                               .sample_nodes = g_new (guint32, rows.end - rows.first),
                               .n_samples = rows.end - rows.first };

  TksStacks stacks = new_stacks (self);
  tks_id_map_set (&copies, TKS_ROOT, TKS_ROOT);
  for (gsize i = 0; i < self->n_samples; i++)
    {
      guint32 copy;

      for (guint32 node = self->samples[i].node;
           (copy = tks_id_map_lookup (&copies, node)) == TKS_NONE; node = nodes[node].parent)
        tks_column_append (&path, node);
      while (path.len > 0)
        {
          guint32 node = path.at[--path.len];

          copy = tks_stacks_child (&stacks, copy, nodes[node].frame);
          tks_id_map_set (&copies, node, copy);
        }
      self->sample_nodes[i] = copy;
    }
  tks_column_clear (&path);
  replace_stacks (self, stacks);
}

static guint8 *
find_weighted (const TksWeightedStacks *self)
{
  guint8 *has_weight = g_new0 (guint8, self->stacks->nodes.len);

  for (gsize i = self->stacks->nodes.len - 1; i > TKS_ROOT; i--)
    {
      has_weight[i] |= self->weights[i] > 0;
      has_weight[self->stacks->nodes.at[i].parent] |= has_weight[i];
    }
  return has_weight;
}

void
tks_weighted_stacks_transform (TksWeightedStacks *self, const TksTransform *transform)
{
  g_autofree guint8 *has_weight = find_weighted (self);
  TksStacks stacks = new_stacks (self);
  g_autofree guint32 *moves = tks_transform_apply (transform, self->profile, self->stacks,
                                                   has_weight, &stacks);

  move_weights (self, stacks, moves);
}

void
tks_weighted_stacks_replace (TksWeightedStacks *self, const guint32 *frames,
                             gboolean merges_neighbours)
{
  const TksStackNode *nodes = self->stacks->nodes.at;
  g_autofree guint8 *has_weight = find_weighted (self);
  g_autofree guint32 *moves = g_new0 (guint32, self->stacks->nodes.len);
  TksStacks stacks = new_stacks (self);

  for (gsize i = TKS_ROOT + 1; i < self->stacks->nodes.len; i++)
    {
      guint32 frame = frames[nodes[i].frame];

      moves[i] = moves[nodes[i].parent];
      if (has_weight[i] && frame != TKS_NONE
          && !(merges_neighbours && stacks.nodes.at[moves[i]].frame == frame))
        moves[i] = tks_stacks_child (&stacks, moves[i], frame);
    }
  for (gsize i = TKS_ROOT + 1; i < self->stacks->nodes.len; i++)
    if (self->weights[i] > 0 && frames[nodes[i].frame] == TKS_NONE
        && self->profile->frames.at[stacks.nodes.at[moves[i]].frame].kind == TKS_FRAME_STRUCTURE)
      moves[i] = tks_stacks_child (&stacks, moves[i], self->profile->libraries_frame);
  move_weights (self, stacks, moves);
}

void
tks_weighted_stacks_reverse (TksWeightedStacks *self)
{
  const TksStackNode *nodes = self->stacks->nodes.at;
  g_autofree guint32 *moves = g_new0 (guint32, self->stacks->nodes.len);
  TksStacks stacks = new_stacks (self);

  for (guint32 i = 0; i < self->stacks->nodes.len; i++)
    for (guint32 node = i; node != TKS_ROOT && self->weights[i] > 0; node = nodes[node].parent)
      moves[i] = tks_stacks_child (&stacks, moves[i], nodes[node].frame);
  move_weights (self, stacks, moves);
}

static guint32
lane_frame_of (const TksWeightedStacks *self, gsize sample, TksLanes lanes)
{
  const TksLane *lane = &self->profile->lanes.at[self->samples[sample].lane];
  if (lanes == TKS_LANES_MERGED)
    return 0;
  return lanes == TKS_LANES_THREAD ? lane->thread_frame : lane->cap_frame;
}

/* Returns the samples sorted by lane frame. @ends receives where each frame's samples end. */
static TksMoment *
sort_by_lane (const TksWeightedStacks *self, TksLanes lanes, gsize *ends)
{
  TksMoment *moments = tks_new_large (TksMoment, self->n_samples + 1);
  gsize first_row = self->n_samples > 0 ? (gsize) (self->samples - self->profile->samples.at) : 0;
  gsize start = 0;

  for (gsize i = 0; i < self->n_samples; i++)
    ends[lane_frame_of (self, i, lanes)]++;
  for (gsize frame = 0; frame < self->profile->frames.len; frame++)
    {
      gsize count = ends[frame];
      ends[frame] = start;
      start += count;
    }
  for (gsize i = 0; i < self->n_samples; i++)
    moments[ends[lane_frame_of (self, i, lanes)]++] = (TksMoment){ (guint32) (first_row + i),
                                                                   self->sample_nodes[i] };
  return moments;
}

/* A stack is copied once for each lane, so nothing is looked up in @to. Its entry in @copies is
 * this lane's if it comes after the lane's top, which stands in for the root. */
static guint32
copy_stack (const TksStacks *from, guint32 node, guint32 *copies, TksIndexColumn *path,
            TksStacks *to)
{
  for (; node != TKS_ROOT && copies[node] <= copies[TKS_ROOT]; node = from->nodes.at[node].parent)
    tks_column_append (path, node);

  guint32 copy = copies[node];
  while (path->len > 0)
    {
      node = path->at[--path->len];
      tks_column_append (&to->nodes, (TksStackNode){ copy, from->nodes.at[node].frame });
      copy = copies[node] = (guint32) to->nodes.len - 1;
    }
  return copy;
}

void
tks_weighted_stacks_group (TksWeightedStacks *self, TksLanes lanes, TksSequence *sequence)
{
  const TksProfile *profile = self->profile;
  gsize n_moments = self->n_samples;
  g_autofree gsize *ends = g_new0 (gsize, profile->frames.len);
  g_autofree TksMoment *moments = sort_by_lane (self, lanes, ends);
  g_autofree guint32 *copies = tks_new_large (guint32, self->stacks->nodes.len);
  TksStacks stacks = new_stacks (self);
  TksIndexColumn path = { 0 };
  gsize first = 0;

  g_clear_pointer (&self->sample_nodes, g_free);
  self->n_samples = 0;
  for (guint32 frame = 0; frame < profile->frames.len; first = ends[frame++])
    {
      if (first == ends[frame])
        continue;
      if (lanes != TKS_LANES_MERGED)
        copies[TKS_ROOT] = tks_stacks_child (&stacks, TKS_ROOT, frame);
      for (gsize i = first; i < ends[frame]; i++)
        if (moments[i].node != TKS_NONE)
          moments[i].node = copy_stack (self->stacks, moments[i].node, copies, &path, &stacks);
      if (sequence != NULL)
        tks_column_append (&sequence->lanes,
                           (TksSequenceLane){ copies[TKS_ROOT], first, ends[frame] });
    }
  tks_column_clear (&path);

  g_free (replace_stacks (self, stacks));
  for (gsize i = 0; i < n_moments; i++)
    if (moments[i].node != TKS_NONE)
      self->weights[moments[i].node] += tks_profile_get_weight (
          profile, &profile->samples.at[moments[i].sample]);
  if (sequence != NULL)
    {
      sequence->moments.at = g_steal_pointer (&moments);
      sequence->moments.len = sequence->moments.capacity = n_moments;
    }
}
