#include "analysis/shapes/tks-tree.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

#define FEW_SIBLINGS 8

/* What is worked out about each stack before the nodes can be put in order. */
typedef struct __attribute__ ((packed, aligned (4)))
{
  guint64 total;
  guint32 size;        /* Of its subtree, in nodes. */
  guint32 first_child; /* Children with weight form a list. */
  union
  {
    guint32 next_sibling;
    guint32 node; /* Once its parent has placed it. */
  };
} Draft;

typedef struct
{
  guint64 total;
  guint32 frame;
  guint32 stack;
} Sibling;

typedef TKS_COLUMN (Sibling) Siblings;

static Draft *
draft_stacks (const TksStacks *stacks, const guint64 *weights)
{
  Draft *drafts = tks_new_large (Draft, stacks->nodes.len);

  for (gsize stack = stacks->nodes.len - 1; stack > TKS_ROOT; stack--)
    {
      Draft *draft = &drafts[stack];
      if (weights[stack] == 0 && draft->size == 0)
        continue;

      Draft *parent = &drafts[stacks->nodes.at[stack].parent];
      draft->total += weights[stack];
      draft->size++;
      draft->next_sibling = parent->first_child;
      parent->first_child = (guint32) stack;
      parent->total += draft->total;
      parent->size += draft->size;
    }
  drafts[TKS_ROOT].total += weights[TKS_ROOT];
  drafts[TKS_ROOT].size++;
  return drafts;
}

static int
compare_siblings (const void *a, const void *b)
{
  const Sibling *left = a;
  const Sibling *right = b;

  return left->total != right->total ? TKS_COMPARE (right->total, left->total)
                                     : TKS_COMPARE (left->frame, right->frame);
}

/* Most branches have two or three children, and qsort() would spend its time starting up. */
static void
sort_few (Sibling *siblings, gsize n_siblings)
{
  for (gsize i = 1; i < n_siblings; i++)
    {
      Sibling sibling = siblings[i];
      gsize place = i;

      for (; place > 0 && compare_siblings (&sibling, &siblings[place - 1]) < 0; place--)
        siblings[place] = siblings[place - 1];
      siblings[place] = sibling;
    }
}

static void
place_children (const TksStacks *stacks, Draft *drafts, const Draft *parent, Siblings *siblings)
{
  guint32 node = parent->node + 1;

  if (drafts[parent->first_child].next_sibling == TKS_ROOT)
    {
      drafts[parent->first_child].node = node;
      return;
    }

  siblings->len = 0;
  for (guint32 child = parent->first_child; child != TKS_ROOT; child = drafts[child].next_sibling)
    tks_column_append (siblings,
                       (Sibling){ drafts[child].total, stacks->nodes.at[child].frame, child });
  if (siblings->len > FEW_SIBLINGS)
    qsort (siblings->at, siblings->len, sizeof (Sibling), compare_siblings);
  else
    sort_few (siblings->at, siblings->len);
  for (gsize i = 0; i < siblings->len; i++)
    {
      drafts[siblings->at[i].stack].node = node;
      node += drafts[siblings->at[i].stack].size;
    }
}

static void
adopt_sequence (TksTree *self, TksSequence *sequence, const Draft *drafts)
{
  gsize n_lanes = 0;

  self->sequence = sequence;
  for (gsize i = 0; i < sequence->moments.len; i++)
    if (sequence->moments.at[i].node != TKS_NONE)
      sequence->moments.at[i].node = drafts[sequence->moments.at[i].node].node;

  for (gsize i = 0; i < sequence->lanes.len; i++)
    {
      TksSequenceLane lane = sequence->lanes.at[i];
      if (drafts[lane.node].total == 0)
        continue;

      lane.node = drafts[lane.node].node;
      lane.first_row = sequence->n_rows;
      for (guint32 node = lane.node; node < self->nodes[lane.node].end; node++)
        lane.n_rows = MAX (lane.n_rows, self->nodes[node].depth - self->nodes[lane.node].depth + 1);
      sequence->n_rows += lane.n_rows;
      sequence->lanes.at[n_lanes++] = lane;
    }
  sequence->lanes.len = n_lanes;
}

/* Frees @drafts. Without @own_weights, a node's own weight is what its children leave. */
static TksTree *
place_drafts (const TksLegend *legend, const TksStacks *stacks, Draft *drafts,
              const guint64 *own_weights, TksSequence *sequence)
{
  TksTree *self = g_atomic_rc_box_new0 (TksTree);
  Siblings siblings = { 0 };

  self->legend = *legend;
  self->is_sketch = own_weights != NULL;
  g_object_ref (legend->owner);
  self->n_nodes = drafts[TKS_ROOT].size;
  self->nodes = tks_new_large (TksTreeNode, self->n_nodes);

  for (gsize stack = 0; stack < stacks->nodes.len; stack++)
    {
      const Draft *draft = &drafts[stack];
      if (draft->size == 0)
        continue;

      guint32 parent = stack == TKS_ROOT ? TKS_NONE : drafts[stacks->nodes.at[stack].parent].node;
      guint32 depth = stack == TKS_ROOT ? 0 : self->nodes[parent].depth + 1;
      self->nodes[draft->node] = (TksTreeNode){ parent,
                                                stacks->nodes.at[stack].frame,
                                                depth,
                                                draft->node + draft->size,
                                                self->is_sketch ? own_weights[stack] : draft->total,
                                                draft->total };
      if (!self->is_sketch && stack != TKS_ROOT)
        self->nodes[parent].self -= draft->total;
      self->max_depth = MAX (self->max_depth, depth);
      if (draft->first_child != TKS_ROOT)
        place_children (stacks, drafts, draft, &siblings);
    }
  tks_column_clear (&siblings);
  self->whole = tks_tree_get_total (self);
  if (sequence != NULL)
    adopt_sequence (self, sequence, drafts);
  g_free (drafts);
  return self;
}

TksTree *
tks_tree_new (const TksLegend *legend, const TksStacks *stacks, const guint64 *weights)
{
  return place_drafts (legend, stacks, draft_stacks (stacks, weights), NULL, NULL);
}

TksTree *
tks_tree_new_take (const TksLegend *legend, const TksStacks *stacks, guint64 *weights,
                   TksSequence *sequence)
{
  Draft *drafts = draft_stacks (stacks, weights);

  g_free (weights);
  return place_drafts (legend, stacks, drafts, NULL, sequence);
}

TksTree *
tks_tree_new_sketch (const TksLegend *legend, const TksStacks *stacks, const guint64 *weights,
                     const guint64 *own_weights, TksSequence *sequence)
{
  return place_drafts (legend, stacks, draft_stacks (stacks, weights), own_weights, sequence);
}

TksTree *
tks_tree_ref (TksTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_tree (gpointer data)
{
  TksTree *self = data;

  g_object_unref (self->legend.owner);
  g_free (self->nodes);
  g_free (self->changes);
  if (self->sequence == NULL)
    return;
  tks_column_clear (&self->sequence->moments);
  tks_column_clear (&self->sequence->lanes);
  g_free (self->sequence);
}

void
tks_tree_unref (TksTree *self)
{
  g_atomic_rc_box_release_full (self, clear_tree);
}

GArray *
tks_tree_get_path (const TksTree *self, guint32 node)
{
  GArray *path = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint32)),
                                   self->nodes[node].depth);

  for (; node != TKS_ROOT; node = self->nodes[node].parent)
    g_array_index (path, guint32, self->nodes[node].depth - 1) = self->nodes[node].frame;
  return path;
}

guint32
tks_tree_follow_path (const TksTree *self, const GArray *path)
{
  guint32 node = TKS_ROOT;

  for (guint i = 0; i < path->len; i++)
    {
      guint32 child = node + 1;
      while (child < self->nodes[node].end
             && self->nodes[child].frame != g_array_index (path, guint32, i))
        child = self->nodes[child].end;
      if (child == self->nodes[node].end)
        return TKS_NONE;
      node = child;
    }
  return node;
}

guint32
tks_tree_find_same (const TksTree *self, const TksTree *other, guint32 node)
{
  g_autoptr (GArray) path = tks_tree_get_path (other, node);
  return tks_tree_follow_path (self, path);
}

guint32
tks_tree_find_heaviest (const TksTree *self, guint32 frame, const guint32 *groups)
{
  guint32 heaviest = TKS_NONE;

  for (guint32 node = 0; node < self->n_nodes; node++)
    if ((groups != NULL ? groups[self->nodes[node].frame] : self->nodes[node].frame) == frame
        && (heaviest == TKS_NONE || self->nodes[node].total > self->nodes[heaviest].total))
      heaviest = node;
  return heaviest;
}

GPtrArray *
tks_tree_list_frames (const TksTree *self, guint32 node)
{
  GPtrArray *frames = g_ptr_array_new ();

  for (; node != TKS_NONE; node = self->nodes[node].parent)
    g_ptr_array_add (frames, (gpointer) tks_tree_get_frame (self, node));
  return frames;
}

const char *
tks_unit_get_key (TksUnit self)
{
  return (const char *[]){ "samples", "bytes", "entries", "ns" }[self];
}

const char *
tks_legend_explain_estimate (void)
{
  return _ ("Costs are estimated from the report’s percentages. +RTS -P or -pj gives exact ones");
}

TksCellType
tks_legend_get_cell_type (const TksLegend *self)
{
  if (self->sample_ns > 0)
    return TKS_CELL_DURATION;
  return self->unit == TKS_UNIT_BYTES ? TKS_CELL_BYTES : TKS_CELL_COUNT;
}

TksCell
tks_legend_to_cell (const TksLegend *self, guint64 weight)
{
  return TKS_AMOUNT (weight * MAX (self->sample_ns, 1));
}

char *
tks_legend_format (const TksLegend *self, guint64 weight)
{
  TksCellType type = tks_legend_get_cell_type (self);
  g_autofree char *amount = tks_cell_format (tks_legend_to_cell (self, weight), type);

  if (type != TKS_CELL_COUNT)
    return g_steal_pointer (&amount);
  if (self->unit == TKS_UNIT_ENTRIES)
    return g_strdup_printf (ngettext ("%s entry", "%s entries", weight), amount);
  return g_strdup_printf (ngettext ("%s sample", "%s samples", weight), amount);
}

char *
tks_tree_format_weight (const TksTree *self, guint64 weight)
{
  g_autofree char *amount = tks_legend_format (&self->legend, weight);
  g_autofree char *share = tks_format_share (tks_share_of (weight, MAX (self->whole, 1)));

  /* Translators: an amount and its share of the whole, such as "1.20 s (45.0%)". */
  return g_strdup_printf (_ ("%s (%s)"), amount, share);
}
