#include "analysis/compare/tks-tree-diff.h"

#include "analysis/time/tks-lost-ticks.h"
#include "analysis/time/tks-time-tree.h"

#include <glib/gi18n.h>

/* A text report prints percentages with one decimal. */
#define ESTIMATE_RESOLUTION 0.001

typedef struct
{
  TksPairing *pairing;
  TksQuery query;
  const TksSpan *ranges;
  TksTree *trees[TKS_N_SIDES]; /* With each run's own frames. */
  TksLegend legend;
  TksCellType type;            /* Of the figures that are shown. */
  guint64 steps[TKS_N_SIDES];  /* What a side's unit of weight is in the legend's, */
  double worth[TKS_N_SIDES];   /* and in those figures. */
  double stretch[TKS_N_SIDES]; /* What that would be worth if no tick had been lost, over it. */
} Sides;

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

static void
weigh_side (TksSide side, gpointer user_data)
{
  Sides *sides = user_data;
  TksQuery query = sides->query;

  query.range = sides->ranges[side];
  sides->trees[side] = tks_time_tree_new (sides->pairing->runs[side], &query);
}

static void
weigh_sides (Sides *sides, gboolean is_relative)
{
  TksPairing *pairing = sides->pairing;
  sides->query.kind = pairing->kind;
  if (omits_built_ins (pairing->runs[TKS_BEFORE]) || omits_built_ins (pairing->runs[TKS_AFTER]))
    sides->query.built_ins = TKS_BUILT_INS_NONE;
  tks_run_both (weigh_side, sides);

  const TksLegend *before = &sides->trees[TKS_BEFORE]->legend;
  const TksLegend *after = &sides->trees[TKS_AFTER]->legend;
  guint64 sample_ns = before->sample_ns > 0 && after->sample_ns > 0
                          ? greatest_divisor (before->sample_ns, after->sample_ns)
                          : 0;

  sides->legend = (TksLegend){ G_OBJECT (pairing),
                               pairing->frames.at,
                               pairing->frames.len,
                               after->unit,
                               sample_ns,
                               before->is_estimated || after->is_estimated,
                               .colours_packages = after->colours_packages };
  sides->type = is_relative ? TKS_CELL_SHARE : tks_legend_get_cell_type (&sides->legend);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      const TksTree *tree = sides->trees[side];

      sides->steps[side] = sample_ns > 0 ? tree->legend.sample_ns / sample_ns : 1;
      sides->worth[side] = is_relative ? 1 / (double) MAX (tks_tree_get_total (tree), 1)
                                       : (double) (sides->steps[side] * MAX (sample_ns, 1));

      double lost = tks_run_measure_lost_ticks (pairing->runs[side], sides->ranges[side]);
      sides->stretch[side] = sample_ns > 0 && !is_relative && lost >= TKS_NOTABLE_TICK_LOSS
                                 ? 1 / (1 - lost)
                                 : 1;
    }
}

static TksChange
judge (const Sides *sides, guint64 before, guint64 after)
{
  const double counts[] = { (double) before, (double) after };
  TksChange change = { { counts[0] * sides->worth[0], counts[1] * sides->worth[1] },
                       { before > 0, after > 0 } };
  double resolution = 0;

  /* The ticks that the cheaper side lost could all have been its cost. */
  TksSide cheaper = tks_change_get_difference (&change) > 0 ? TKS_BEFORE : TKS_AFTER;
  double worth[] = { sides->worth[TKS_BEFORE], sides->worth[TKS_AFTER] };
  worth[cheaper] *= sides->stretch[cheaper];

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    if (sides->trees[side]->legend.is_estimated)
      resolution += ESTIMATE_RESOLUTION / 2 * sides->worth[side]
                    * (double) tks_tree_get_total (sides->trees[side]);
  change.is_significant = fabs (tks_change_get_difference (&change)) > resolution
                          && (sides->legend.unit != TKS_UNIT_SAMPLES
                              || (counts[cheaper] * worth[cheaper] < change.values[!cheaper]
                                  && tks_counts_differ (counts, worth)));
  return change;
}

typedef struct
{
  guint64 self[TKS_N_SIDES];
  gboolean is_present[TKS_N_SIDES];
} Function;

static TksCell
nanoseconds_of (const Sides *sides, const Function *function, TksSide side)
{
  return TKS_AMOUNT (sides->legend.sample_ns > 0
                         ? function->self[side] * sides->trees[side]->legend.sample_ns
                         : TKS_UNKNOWN);
}

static void
add_row (TksTable *table, const Sides *sides, guint32 frame, const Function *function)
{
  const TksFrame *named = &sides->legend.frames[frame];
  TksChange change = judge (sides, function->self[TKS_BEFORE], function->self[TKS_AFTER]);

  memcpy (change.is_present, function->is_present, sizeof change.is_present);
  tks_table_add_row (
      table, frame,
      (TksCell[]){
          TKS_TEXT (named->kind == TKS_FRAME_PACKAGE && *named->package != '\0' ? named->package
                                                                                : named->name),
          TKS_REAL (tks_change_get_difference (&change)),
          TKS_REAL (tks_change_get_relative (&change)),
          tks_change_get_cell (&change, TKS_BEFORE, sides->type),
          tks_change_get_cell (&change, TKS_AFTER, sides->type),
          TKS_TEXT (tks_change_get_remark (&change)),
          TKS_TEXT (named->module),
          nanoseconds_of (sides, function, TKS_BEFORE),
          nanoseconds_of (sides, function, TKS_AFTER),
          TKS_AMOUNT (function->self[TKS_BEFORE]),
          TKS_AMOUNT (function->self[TKS_AFTER]),
          TKS_TEXT (tks_change_get_status (&change)),
          TKS_AMOUNT (change.is_significant),
          TKS_TEXT (named->package),
      });
}

static void
compare_functions (TksTreeDiff *self, const Sides *sides)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Function"), TKS_CELL_TEXT },
    { "change", _ ("Change"), tks_cell_type_of_change (sides->type) },
    { "relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE },
    { NULL, _ ("Self Before"), sides->type },
    { NULL, _ ("Self After"), sides->type },
    { NULL, _ ("Remark"), TKS_CELL_TEXT },
    { "module", _ ("Module"), TKS_CELL_TEXT },
    { "before_ns", NULL, TKS_CELL_DURATION },
    { "after_ns", NULL, TKS_CELL_DURATION },
    { "before_self", NULL, TKS_CELL_COUNT },
    { "after_self", NULL, TKS_CELL_COUNT },
    { "status", NULL, TKS_CELL_TEXT },
    { TKS_SIGNIFICANT_KEY, NULL, TKS_CELL_FLAG },
    { "package", NULL, TKS_CELL_TEXT },
  };
  g_autofree Function *functions = g_new0 (Function, sides->legend.n_frames);

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    for (guint32 i = 0; i < sides->trees[side]->n_nodes; i++)
      {
        const TksTreeNode *node = &sides->trees[side]->nodes[i];
        Function *function = &functions[sides->pairing->frames_of[side][node->frame]];

        function->self[side] += node->self;
        function->is_present[side] = TRUE;
      }

  self->table = tks_table_new (sides->pairing, columns, G_N_ELEMENTS (columns));
  tks_table_set_order (self->table, "change");
  for (guint32 frame = 0; frame < sides->legend.n_frames; frame++)
    {
      const Function *function = &functions[frame];

      if (function->self[TKS_BEFORE] > 0 || function->self[TKS_AFTER] > 0)
        add_row (self->table, sides, frame, function);
      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        if (function->self[side] > 0 && !function->is_present[!side])
          self->unmatched[side] += tks_share_of (function->self[side],
                                                 tks_tree_get_total (sides->trees[side]));
    }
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
add_changes (TksTree *both, const Sides *sides, TksStacks *stacks, guint64 *counts)
{
  g_autofree guint32 *stack_of = intern_tree (stacks, both, NULL);
  guint64 *after = counts + stacks->nodes.len;

  for (gsize stack = stacks->nodes.len - 1; stack > TKS_ROOT; stack--)
    {
      counts[stacks->nodes.at[stack].parent] += counts[stack];
      after[stacks->nodes.at[stack].parent] += after[stack];
    }
  both->change_type = sides->type;
  both->changes = g_new (TksChange, both->n_nodes);
  for (guint32 i = 0; i < both->n_nodes; i++)
    both->changes[i] = judge (sides, counts[stack_of[i]], after[stack_of[i]]);
}

static void
build_trees (TksTreeDiff *self, const Sides *sides, gboolean is_relative)
{
  TksStacks stacks;
  guint32 *stack_of[TKS_N_SIDES];
  guint64 extent = 0;

  tks_stacks_init (&stacks, TKS_ROOT);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      stack_of[side] = intern_tree (&stacks, sides->trees[side], sides->pairing->frames_of[side]);
      extent = MAX (extent, tks_tree_get_total (sides->trees[side]) * sides->steps[side]);
    }

  gsize n_stacks = stacks.nodes.len;
  g_autofree guint64 *counts = g_new0 (guint64, TKS_N_SIDES * n_stacks);
  g_autofree guint64 *weights = g_new0 (guint64, n_stacks);
  g_autofree guint64 *widths = g_new0 (guint64, n_stacks);

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      guint64 *own = counts + side * n_stacks;
      double stretch = is_relative ? (double) extent * sides->worth[side]
                                   : (double) sides->steps[side];

      for (guint32 i = 0; i < sides->trees[side]->n_nodes; i++)
        own[stack_of[side][i]] += sides->trees[side]->nodes[i].self;
      for (gsize stack = 0; stack < n_stacks; stack++)
        {
          weights[stack] = own[stack] * sides->steps[side];
          widths[stack] = MAX (widths[stack], tks_round_amount ((double) own[stack] * stretch));
        }
      self->sides[side] = tks_tree_new (&sides->legend, &stacks, weights, NULL);
      self->sides[side]->extent = is_relative ? 0 : extent;
      g_free (stack_of[side]);
    }
  self->both = tks_tree_new (&sides->legend, &stacks, widths, NULL);
  add_changes (self->both, sides, &stacks, counts);
  tks_stacks_clear (&stacks);
}

void
tks_tree_diff_init (TksTreeDiff *self, TksPairing *pairing, const TksDiffQuery *query)
{
  Sides sides = { pairing, query->query, query->ranges };

  weigh_sides (&sides, query->is_relative);
  *self = (TksTreeDiff){ sides.legend.unit };
  compare_functions (self, &sides);
  if (query->wants_trees)
    build_trees (self, &sides, query->is_relative);
  tks_tree_unref (sides.trees[TKS_BEFORE]);
  tks_tree_unref (sides.trees[TKS_AFTER]);
}

void
tks_tree_diff_clear (TksTreeDiff *self)
{
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->sides[TKS_BEFORE], tks_tree_unref);
  g_clear_pointer (&self->sides[TKS_AFTER], tks_tree_unref);
  g_clear_pointer (&self->both, tks_tree_unref);
}
