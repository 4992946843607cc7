#include "analysis/time/tks-stack-sums.h"

static guint32
ensure_child (TksStackSums *self, guint32 parent, guint32 id)
{
  guint32 node = tks_stacks_child (&self->stacks, parent, id);

  if (node == self->sums.len)
    {
      tks_column_append (&self->sums,
                         (TksStackSum){ .next_sibling = self->sums.at[parent].first_child });
      self->sums.at[parent].first_child = node;
    }
  return node;
}

/* Returns the node here of each stack that has weight. */
static guint32 *
add_weights (TksStackSums *self, const TksWeightedStacks *addition, const guint32 *ids)
{
  const TksStackNode *stacks = addition->stacks->nodes.at;
  gsize n_stacks = addition->stacks->nodes.len;
  g_autofree guint64 *totals = g_memdup2 (addition->weights, n_stacks * sizeof *totals);
  guint32 *nodes = g_new0 (guint32, n_stacks);

  for (gsize i = n_stacks - 1; i > TKS_ROOT; i--)
    totals[stacks[i].parent] += totals[i];
  for (gsize i = TKS_ROOT + 1; i < n_stacks; i++)
    if (totals[i] > 0)
      nodes[i] = ensure_child (self, nodes[stacks[i].parent], ids[stacks[i].frame]);
  for (gsize i = n_stacks; i-- > 0;)
    {
      TksStackSum *sum = &self->sums.at[nodes[i]];

      sum->self += addition->weights[i];
      sum->total += totals[i];
      if (totals[i] > 0 && i != TKS_ROOT)
        {
          guint32 *height = &self->sums.at[nodes[stacks[i].parent]].height;
          *height = MAX (*height, sum->height + 1);
        }
    }
  return nodes;
}

static void
add_moment (const TksStackSums *self, const TksSequence *sequence, TksLaneSum *lane,
            TksMoment moment)
{
  if (lane->moments.len > 0
      && tks_sequence_get_time (sequence, *tks_column_last (&lane->moments)) >> self->slot_bits
             == tks_sequence_get_time (sequence, moment) >> self->slot_bits)
    lane->moments.len--;
  tks_column_append (&lane->moments, moment);
}

static void
fit_slots (TksStackSums *self, const TksSequence *sequence)
{
  guint n_bits = tks_sequence_get_slot_bits (sequence->span.end_ns - sequence->span.start_ns);

  if (n_bits <= self->slot_bits)
    return;
  self->slot_bits = n_bits;
  tks_column_foreach (lane, &self->lanes)
    {
      gsize n_moments = lane->moments.len;

      lane->moments.len = 0;
      for (gsize i = 0; i < n_moments; i++)
        add_moment (self, sequence, lane, lane->moments.at[i]);
    }
}

static TksLaneSum *
ensure_lane (TksStackSums *self, gboolean is_root, guint32 id)
{
  if (tks_id_map_lookup (&self->lane_indices, id) == TKS_NONE)
    {
      tks_id_map_set (&self->lane_indices, id, (guint32) self->lanes.len);
      tks_column_append (&self->lanes,
                         (TksLaneSum){ is_root ? TKS_ROOT : ensure_child (self, TKS_ROOT, id) });
    }
  return &self->lanes.at[tks_id_map_lookup (&self->lane_indices, id)];
}

static void
add_sequence (TksStackSums *self, const TksTimeStacks *addition, const guint32 *ids,
              const guint32 *nodes)
{
  const TksSequence *sequence = addition->sequence;

  fit_slots (self, sequence);
  tks_column_foreach (added, &sequence->lanes)
    {
      TksLaneSum *lane = ensure_lane (self, added->node == TKS_ROOT,
                                      ids[addition->weighted.stacks->nodes.at[added->node].frame]);

      for (gsize i = added->first_moment; i < added->end_moment; i++)
        {
          TksMoment moment = sequence->moments.at[i];

          add_moment (self, sequence, lane,
                      (TksMoment){ moment.sample,
                                   moment.node != TKS_NONE ? nodes[moment.node] : TKS_NONE });
        }
    }
}

void
tks_stack_sums_add (TksStackSums *self, const TksTimeStacks *addition, const guint32 *ids)
{
  if (self->sums.len == 0)
    {
      tks_stacks_init (&self->stacks, ids[addition->weighted.stacks->nodes.at[TKS_ROOT].frame]);
      tks_column_append (&self->sums, (TksStackSum){ 0 });
    }

  g_autofree guint32 *nodes = add_weights (self, &addition->weighted, ids);
  if (addition->sequence != NULL)
    add_sequence (self, addition, ids, nodes);
}

typedef struct
{
  TksStackSum *sums;
  const TksStackNode *nodes;
  const guint32 *frames;
  TksStacks stacks;
  TksIndexColumn originals; /* For each of those. */
  TksIndexColumn path;
} Sketch;

/* Returns the stack of @node in the sketch, to which it is added with all that it is on top of. */
static guint32
keep (Sketch *self, guint32 node)
{
  for (; node != TKS_ROOT && self->sums[node].stand_in == 0; node = self->nodes[node].parent)
    tks_column_append (&self->path, node);

  guint32 stack = self->sums[node].stand_in;
  while (self->path.len > 0)
    {
      node = self->path.at[--self->path.len];
      tks_column_append (&self->stacks.nodes,
                         (TksStackNode){ stack, self->frames[self->nodes[node].frame] });
      tks_column_append (&self->originals, node);
      stack = self->sums[node].stand_in = (guint32) self->originals.len - 1;
    }
  return stack;
}

/* The picture then has as many rows as that of the whole tree. */
static void
keep_deepest (Sketch *self, guint32 node)
{
  while (self->sums[node].height > 0)
    {
      guint32 height = self->sums[node].height - 1;

      node = self->sums[node].first_child;
      while (self->sums[node].height != height || self->sums[node].total == 0)
        node = self->sums[node].next_sibling;
    }
  keep (self, node);
}

static void
keep_wide (Sketch *self)
{
  guint64 min_total = MAX (self->sums[TKS_ROOT].total / TKS_MAX_SKETCH_WIDTH, 1);

  for (gsize stack = 0; stack < self->originals.len; stack++)
    for (guint32 child = self->sums[self->originals.at[stack]].first_child; child != TKS_ROOT;
         child = self->sums[child].next_sibling)
      if (self->sums[child].total >= min_total)
        keep (self, child);
  keep_deepest (self, TKS_ROOT);
}

static void
keep_lane (Sketch *self, const TksLaneSum *lane, TksSequence *sequence)
{
  gsize first = sequence->moments.len;

  tks_column_foreach (moment, &lane->moments)
    tks_column_append (&sequence->moments,
                       (TksMoment){ moment->sample, moment->node != TKS_NONE
                                                        ? keep (self, moment->node)
                                                        : TKS_NONE });
  tks_column_append (&sequence->lanes,
                     (TksSequenceLane){ keep (self, lane->node), first, sequence->moments.len });
  keep_deepest (self, lane->node);
}

static TksTree *
finish_sketch (Sketch *self, const TksLegend *legend, TksSequence *sequence)
{
  g_autofree guint64 *weights = g_new0 (guint64, self->originals.len);
  g_autofree guint64 *own_weights = g_new (guint64, self->originals.len);

  for (gsize stack = 0; stack < self->originals.len; stack++)
    {
      TksStackSum *sum = &self->sums[self->originals.at[stack]];

      weights[stack] = sum->total;
      own_weights[stack] = sum->self;
      if (stack != TKS_ROOT)
        weights[self->stacks.nodes.at[stack].parent] -= sum->total;
      sum->stand_in = 0;
    }

  TksTree *tree = tks_tree_new_sketch (legend, &self->stacks, weights, own_weights, sequence);
  tks_stacks_clear (&self->stacks);
  tks_column_clear (&self->originals);
  tks_column_clear (&self->path);
  return tree;
}

TksTree *
tks_stack_sums_sketch (TksStackSums *self, TksTimeStacks *latest, const guint32 *ids,
                       const guint32 *frames)
{
  Sketch sketch = { self->sums.at, self->stacks.nodes.at, frames };
  TksSequence *sequence = g_steal_pointer (&latest->sequence);

  tks_stacks_init (&sketch.stacks, frames[sketch.nodes[TKS_ROOT].frame]);
  tks_column_append (&sketch.originals, TKS_ROOT);
  if (sequence == NULL)
    keep_wide (&sketch);
  else
    sequence->moments.len = sequence->lanes.len = 0;
  for (gsize frame = 0; sequence != NULL && frame < latest->legend.n_frames; frame++)
    {
      guint32 lane = tks_id_map_lookup (&self->lane_indices, ids[frame]);

      if (lane != TKS_NONE)
        keep_lane (&sketch, &self->lanes.at[lane], sequence);
    }
  return finish_sketch (&sketch, &latest->legend, sequence);
}

void
tks_stack_sums_clear (TksStackSums *self)
{
  tks_stacks_clear (&self->stacks);
  tks_column_clear (&self->sums);
  tks_column_foreach (lane, &self->lanes)
    tks_column_clear (&lane->moments);
  tks_column_clear (&self->lanes);
  tks_id_map_clear (&self->lane_indices);
}
