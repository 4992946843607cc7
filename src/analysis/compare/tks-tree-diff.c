#include "analysis/compare/tks-tree-diff.h"

#include "analysis/time/tks-lost-ticks.h"
#include "analysis/time/tks-time-tree.h"

static guint64
greatest_divisor (guint64 a, guint64 b)
{
  while (b != 0)
    {
      guint64 rest = a % b;
      a = b;
      b = rest;
    }
  return a;
}

static gboolean
omits_built_ins (const TksRun *run)
{
  for (gsize i = 0; i < run->cost_centres->frames.len; i++)
    if (run->cost_centres->frames.at[i].kind == TKS_FRAME_RUNTIME)
      return FALSE;
  return run->format == TKS_FORMAT_PROF;
}

static TksTree *
weigh (const TksTreeDiff *self, TksRun *run, TksSpan range)
{
  TksQuery query = self->query;

  query.range = range;
  return tks_time_tree_new (run, &query);
}

typedef struct
{
  TksTreeDiff *diff;
  TksRun *const *runs;
  const TksSpan *ranges;
} Weighing;

static void
weigh_side (TksSide side, gpointer user_data)
{
  Weighing *weighing = user_data;

  weighing->diff->firsts[side] = weigh (weighing->diff, weighing->runs[side],
                                        weighing->ranges[side]);
}

void
tks_tree_diff_init (TksTreeDiff *self, TksPairing *pairing, const TksDiffQuery *query)
{
  *self = (TksTreeDiff){ query->query };
  self->query.kind = pairing->kind;
  if (omits_built_ins (pairing->runs[TKS_BEFORE]) || omits_built_ins (pairing->runs[TKS_AFTER]))
    self->query.built_ins = TKS_BUILT_INS_NONE;
  tks_run_both (weigh_side, &(Weighing){ self, pairing->runs, query->ranges });

  const TksLegend *before = &self->firsts[TKS_BEFORE]->legend;
  const TksLegend *after = &self->firsts[TKS_AFTER]->legend;
  guint64 sample_ns = before->sample_ns > 0 && after->sample_ns > 0
                          ? greatest_divisor (before->sample_ns, after->sample_ns)
                          : 0;
  TksLegend legend = { G_OBJECT (pairing),
                       pairing->frames.at,
                       pairing->frames.len,
                       after->unit,
                       sample_ns,
                       before->is_estimated || after->is_estimated,
                       .colours_packages = after->colours_packages };

  tks_function_diff_init (&self->functions, &legend, query->is_relative, &self->query.ownership);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_function_diff_add (&self->functions, side, self->firsts[side],
                           tks_run_measure_lost_ticks (pairing->runs[side], query->ranges[side]),
                           pairing->frames_of[side]);
}

gboolean
tks_tree_diff_add (TksTreeDiff *self, TksSide side, TksRun *run, TksSpan range)
{
  TksQuery plain = self->query;

  /* A run may have no sample of a function that a transform names. */
  plain.transforms = NULL;
  if (!tks_time_query_check (run, &plain, NULL))
    return FALSE;

  g_autoptr (TksTree) tree = weigh (self, run, range);

  tks_function_diff_add (&self->functions, side, tree, tks_run_measure_lost_ticks (run, range),
                         NULL);
  return self->functions.legend.sample_ns == 0 || tree->legend.sample_ns > 0;
}

static TksChange
judge (const TksTreeDiff *self, const guint64 weights[TKS_N_SIDES])
{
  TksMoments sides[TKS_N_SIDES];

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    sides[side] = (TksMoments){
      1, (double) weights[side] * tks_function_diff_get_worth (&self->functions, self->firsts[side])
    };

  TksChange change = tks_estimate (sides, &self->functions.noise, 0).change;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    change.is_present[side] = weights[side] > 0;
  return change;
}

/* Where there are more runs, what the first two show of a function must hold for all. */
static guint8 *
find_steady_frames (const TksFunctionDiff *diff)
{
  g_autoptr (GPtrArray) functions = tks_function_diff_list (diff);
  guint8 *is_steady = g_new0 (guint8, diff->legend.n_frames);

  for (guint i = 0; i < functions->len; i++)
    {
      const TksFunctionChange *function = functions->pdata[i];
      const TksEstimate *total = &function->estimates[TKS_COST_TOTAL];

      if (function->subject < diff->legend.n_frames)
        is_steady[function->subject] = !isnan (total->margin) && !total->change.is_significant;
    }
  return is_steady;
}

/* Returns the stack of each node. @frames_of is NULL for a tree that has the pairing's frames. */
static guint32 *
intern_tree (TksStacks *stacks, const TksTree *tree, const guint32 *frames_of)
{
  guint32 *stack_of = g_new0 (guint32, tree->n_nodes);

  for (guint32 i = TKS_ROOT + 1; i < tree->n_nodes; i++)
    {
      const TksTreeNode *node = &tree->nodes[i];
      stack_of[i] = tks_stacks_child (stacks, stack_of[node->parent],
                                      frames_of != NULL ? frames_of[node->frame] : node->frame);
    }
  return stack_of;
}

/* Turns @counts, which has each stack's own on both sides in turn, into totals. */
static void
add_changes (TksTreeDiff *self, TksStacks *stacks, guint64 *counts)
{
  TksTree *both = self->both;
  g_autofree guint8 *is_steady = find_steady_frames (&self->functions);
  g_autofree guint32 *stack_of = intern_tree (stacks, both, NULL);
  guint64 *after = counts + stacks->nodes.len;

  for (gsize stack = stacks->nodes.len - 1; stack > TKS_ROOT; stack--)
    {
      counts[stacks->nodes.at[stack].parent] += counts[stack];
      after[stacks->nodes.at[stack].parent] += after[stack];
    }
  both->change_type = self->functions.type;
  both->changes = g_new (TksChange, both->n_nodes);
  for (guint32 i = 0; i < both->n_nodes; i++)
    {
      both->changes[i] = judge (self, (guint64[]){ counts[stack_of[i]], after[stack_of[i]] });
      both->changes[i].is_significant &= !is_steady[both->nodes[i].frame];
    }
}

static void
build_trees (TksTreeDiff *self, const TksPairing *pairing, gboolean is_relative)
{
  const TksLegend *legend = &self->functions.legend;
  guint64 steps[TKS_N_SIDES]; /* What a side's unit of weight is in the legend's. */
  TksStacks stacks;
  guint32 *stack_of[TKS_N_SIDES];
  guint64 extent = 0;

  tks_stacks_init (&stacks, TKS_ROOT);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      steps[side] = legend->sample_ns > 0 ? self->firsts[side]->legend.sample_ns / legend->sample_ns
                                          : 1;
      stack_of[side] = intern_tree (&stacks, self->firsts[side], pairing->frames_of[side]);
      extent = MAX (extent, tks_tree_get_total (self->firsts[side]) * steps[side]);
    }

  gsize n_stacks = stacks.nodes.len;
  g_autofree guint64 *counts = g_new0 (guint64, TKS_N_SIDES * n_stacks);
  g_autofree guint64 *weights = g_new0 (guint64, n_stacks);
  g_autofree guint64 *widths = g_new0 (guint64, n_stacks);

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      guint64 *own = counts + side * n_stacks;
      double stretch =
          is_relative
              ? (double) extent * tks_function_diff_get_worth (&self->functions, self->firsts[side])
              : (double) steps[side];

      for (guint32 i = 0; i < self->firsts[side]->n_nodes; i++)
        own[stack_of[side][i]] += self->firsts[side]->nodes[i].self;
      for (gsize stack = 0; stack < n_stacks; stack++)
        {
          weights[stack] = own[stack] * steps[side];
          widths[stack] = MAX (widths[stack], tks_round_amount ((double) own[stack] * stretch));
        }
      self->sides[side] = tks_tree_new (legend, &stacks, weights);
      self->sides[side]->extent = is_relative ? 0 : extent;
      g_free (stack_of[side]);
    }
  self->both = tks_tree_new (legend, &stacks, widths);
  add_changes (self, &stacks, counts);
  tks_stacks_clear (&stacks);
}

void
tks_tree_diff_finish (TksTreeDiff *self, TksPairing *pairing, const TksDiffQuery *query)
{
  tks_function_diff_finish (&self->functions,
                            query->ranks_by_total ? TKS_COST_TOTAL : TKS_COST_SELF,
                            query->ranks_by_total || query->wants_trees);
  if (query->wants_trees)
    build_trees (self, pairing, query->is_relative);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    g_clear_pointer (&self->firsts[side], tks_tree_unref);
}

void
tks_tree_diff_clear (TksTreeDiff *self)
{
  tks_function_diff_clear (&self->functions);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_clear_pointer (&self->firsts[side], tks_tree_unref);
      g_clear_pointer (&self->sides[side], tks_tree_unref);
    }
  g_clear_pointer (&self->both, tks_tree_unref);
}
