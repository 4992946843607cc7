#include "analysis/shapes/tks-callers.h"

/* Beyond this much work, callers with less than this share of the weight are not followed. */
#define THOROUGH_STEPS 500000
#define VISIBLE_SHARE 0.002

typedef struct
{
  TksCallers callers;
  TksIdMap indices; /* By frame. */
} Gathering;

static void
gather (Gathering *self, const TksTree *tree, guint32 node, guint64 weight)
{
  guint32 frame = tree->nodes[node].frame;
  guint32 index = tks_id_map_lookup (&self->indices, frame);

  if (index == TKS_NONE)
    {
      index = (guint32) self->callers.len;
      tks_id_map_set (&self->indices, frame, index);
      tks_column_append (&self->callers, (TksCaller){ frame });
    }

  TksCaller *caller = &self->callers.at[index];
  caller->weight += weight;
  if (caller->climbers.len > 0 && tks_column_last (&caller->climbers)->node == node)
    tks_column_last (&caller->climbers)->weight += weight;
  else
    tks_column_append (&caller->climbers, (TksClimber){ node, weight });
}

static int
compare_callers (const void *a, const void *b)
{
  const TksCaller *left = a;
  const TksCaller *right = b;

  return left->weight != right->weight ? TKS_COMPARE (right->weight, left->weight)
                                       : TKS_COMPARE (left->frame, right->frame);
}

static TksCallers
finish_gathering (Gathering *self)
{
  tks_id_map_clear (&self->indices);
  if (self->callers.len > 1)
    qsort (self->callers.at, self->callers.len, sizeof (TksCaller), compare_callers);
  return self->callers;
}

TksCallers
tks_callers_of_leaves (const TksTree *tree)
{
  Gathering gathering = { 0 };

  for (guint32 node = 0; node < tree->n_nodes; node++)
    if (tree->nodes[node].self > 0)
      gather (&gathering, tree,
              tks_tree_get_frame (tree, node)->kind == TKS_FRAME_LANE ? TKS_ROOT : node,
              tree->nodes[node].self);
  return finish_gathering (&gathering);
}

static gboolean
has_caller (const TksTree *tree, guint32 node)
{
  guint32 parent = tree->nodes[node].parent;
  return parent != TKS_NONE && parent != TKS_ROOT
         && tks_tree_get_frame (tree, parent)->kind != TKS_FRAME_LANE;
}

gboolean
tks_caller_has_callers (const TksTree *tree, const TksCaller *callee)
{
  for (gsize i = 0; i < callee->climbers.len; i++)
    if (has_caller (tree, callee->climbers.at[i].node))
      return TRUE;
  return FALSE;
}

TksCallers
tks_callers_of (const TksTree *tree, const TksCaller *callee)
{
  Gathering gathering = { 0 };

  for (gsize i = 0; i < callee->climbers.len; i++)
    {
      TksClimber climber = callee->climbers.at[i];
      if (has_caller (tree, climber.node))
        gather (&gathering, tree, tree->nodes[climber.node].parent, climber.weight);
    }
  return finish_gathering (&gathering);
}

static TksCaller
outermost_calls (const TksTree *tree, guint32 frame)
{
  TksCaller calls = { frame };

  for (guint32 node = 0; node < tree->n_nodes;
       node = tree->nodes[node].frame == frame ? tree->nodes[node].end : node + 1)
    if (tree->nodes[node].frame == frame)
      {
        tks_column_append (&calls.climbers, (TksClimber){ node, tree->nodes[node].total });
        calls.weight += tree->nodes[node].total;
      }
  return calls;
}

TksTree *
tks_callers_tree_new (const TksTree *tree, guint32 frame)
{
  TksCallers found = { 0 }; /* One for each stack, level by level. */
  TksAmountColumn weights = { 0 };
  g_auto (TksStacks) stacks;
  gsize n_steps = 0;

  tks_stacks_init (&stacks, frame);
  tks_column_append (&found, outermost_calls (tree, frame));
  for (guint32 node = 0; node < found.len; node++)
    {
      TksCaller callee = found.at[node];
      TksCallers callers = { 0 };

      if (n_steps < THOROUGH_STEPS
          || (double) callee.weight >= VISIBLE_SHARE * (double) found.at[TKS_ROOT].weight)
        callers = tks_callers_of (tree, &callee);
      n_steps += callee.climbers.len;
      for (gsize i = 0; i < callers.len; i++)
        {
          /* Each is new, so nothing needs to find it again. */
          tks_column_append (&stacks.nodes, (TksStackNode){ node, callers.at[i].frame });
          tks_column_append (&found, callers.at[i]);
          callee.weight -= callers.at[i].weight;
        }
      tks_column_append (&weights, callee.weight);
      tks_column_clear (&callee.climbers);
      tks_column_clear (&callers);
    }

  TksTree *callers_tree = tks_tree_new (&tree->legend, &stacks, weights.at);
  callers_tree->is_inverted = TRUE;
  callers_tree->whole = tree->whole;
  tks_column_clear (&found);
  tks_column_clear (&weights);
  return callers_tree;
}

TksTree *
tks_callees_tree_new (const TksTree *tree, guint32 frame)
{
  TksCaller calls = outermost_calls (tree, frame);
  g_autofree guint32 *path = g_new0 (guint32, tree->max_depth + 1);
  TksAmountColumn weights = { 0 };
  g_auto (TksStacks) stacks;

  tks_stacks_init (&stacks, frame);
  tks_column_append (&weights, 0);
  for (gsize i = 0; i < calls.climbers.len; i++)
    {
      const TksTreeNode *call = &tree->nodes[calls.climbers.at[i].node];

      for (const TksTreeNode *node = call; node < tree->nodes + call->end; node++)
        {
          path[node->depth] = node == call
                                  ? TKS_ROOT
                                  : tks_stacks_child (&stacks, path[node->depth - 1], node->frame);
          tks_column_pad (&weights, stacks.nodes.len, 0);
          weights.at[path[node->depth]] += node->self;
        }
    }

  TksTree *callees_tree = tks_tree_new (&tree->legend, &stacks, weights.at);
  callees_tree->whole = tree->whole;
  tks_column_clear (&calls.climbers);
  tks_column_clear (&weights);
  return callees_tree;
}
