#include "analysis/shapes/tks-outline.h"

#include "analysis/shapes/tks-callers.h"

#include <glib/gi18n.h>

#define OPEN_FROM_SHARE 0.25
#define OPEN_UNTIL_DEPTH 12

/* Opening everything stops here. Rows can still be opened one by one. */
#define MAX_ALL_OPEN_ROWS 200000

/* So that a path does not have the same key in both directions. */
enum
{
  TOP_DOWN_SEED = 1,
  INVERTED_SEED = 2,
};

/* A row that is yet to be listed. */
typedef struct
{
  guint64 key;
  guint32 depth;
  gboolean is_within_all_open;
  guint32 node;
  TksCaller caller; /* If inverted. */
} Item;

typedef struct
{
  const TksTree *tree;
  gboolean is_inverted;
  const TksIdMap *folds;
  TksOutline *outline;
  TKS_COLUMN (Item) pending; /* The next is last. */
} Builder;

static guint64
extend_key (guint64 key, guint32 frame)
{
  return ((key ^ key >> 31) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) + frame)
         * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
}

guint64
tks_outline_key_of_leaf (guint32 frame)
{
  return extend_key (INVERTED_SEED, frame);
}

static guint32
heaviest_node (const TksClimbers *climbers)
{
  const TksClimber *heaviest = climbers->at;

  for (gsize i = 1; i < climbers->len; i++)
    if (climbers->at[i].weight > heaviest->weight)
      heaviest = &climbers->at[i];
  return heaviest->node;
}

/* @child has all that the new items share, and its parent's key. */
static void
push_callers (Builder *self, Item child, TksCallers callers)
{
  for (gsize i = callers.len; i-- > 0;)
    tks_column_append (&self->pending,
                       (Item){ extend_key (child.key, callers.at[i].frame), child.depth,
                               child.is_within_all_open, heaviest_node (&callers.at[i].climbers),
                               callers.at[i] });
  tks_column_clear (&callers);
}

static void
push_callees (Builder *self, Item child, guint32 parent)
{
  const TksTreeNode *nodes = self->tree->nodes;
  gsize first = self->pending.len;

  for (guint32 node = parent + 1; node < nodes[parent].end; node = nodes[node].end)
    tks_column_append (&self->pending, (Item){ extend_key (child.key, nodes[node].frame),
                                               child.depth, child.is_within_all_open, node });
  for (gsize low = first, high = self->pending.len; low + 1 < high; low++, high--)
    {
      Item item = self->pending.at[low];
      self->pending.at[low] = self->pending.at[high - 1];
      self->pending.at[high - 1] = item;
    }
}

static TksFold
fold_of (const Builder *self, const Item *item, guint64 total)
{
  guint32 fold = tks_id_map_lookup (self->folds, item->key);

  if (fold != TKS_NONE)
    return (TksFold) fold;
  if (item->is_within_all_open && self->outline->rows.len < MAX_ALL_OPEN_ROWS)
    return TKS_FOLD_ALL_OPEN;
  return !self->is_inverted && item->depth < OPEN_UNTIL_DEPTH
                 && (double) total >= OPEN_FROM_SHARE * (double) tks_tree_get_total (self->tree)
             ? TKS_FOLD_OPEN
             : TKS_FOLD_CLOSED;
}

static void
list_item (Builder *self, Item *item)
{
  const TksTree *tree = self->tree;
  const TksTreeNode *node = &tree->nodes[item->node];
  const TksFrame *frame = tks_tree_get_frame (tree, item->node);
  guint64 total = self->is_inverted ? item->caller.weight : node->total;
  guint64 own = !self->is_inverted ? node->self : item->depth == 0 ? total : 0;
  gboolean can_open = self->is_inverted ? tks_caller_has_callers (tree, &item->caller)
                                        : item->node + 1 < node->end;
  TksFold fold = can_open ? fold_of (self, item, total) : TKS_FOLD_CLOSED;
  TksTable *table = self->outline->table;

  tks_column_append (&table->branches,
                     (TksBranch){ item->depth, can_open, fold != TKS_FOLD_CLOSED });
  tks_table_add_row (
      table, (guint32) self->outline->rows.len,
      (TksCell[]){
          TKS_TEXT (frame->name),
          tks_legend_to_cell (&tree->legend, total),
          TKS_REAL (tks_share_of (total, tree->whole)),
          own > 0 ? tks_legend_to_cell (&tree->legend, own) : TKS_AMOUNT (TKS_UNKNOWN),
          TKS_TEXT (frame->module),
      });
  tks_column_append (&self->outline->rows, (TksOutlineRow){ item->key, item->node });

  Item child = { item->key, item->depth + 1, fold == TKS_FOLD_ALL_OPEN };
  if (fold != TKS_FOLD_CLOSED && self->is_inverted)
    push_callers (self, child, tks_callers_of (tree, &item->caller));
  else if (fold != TKS_FOLD_CLOSED)
    push_callees (self, child, item->node);
  tks_column_clear (&item->caller.climbers);
}

static const char *
title_of_names (const TksLegend *legend, gboolean is_inverted)
{
  if (legend->is_of_closures)
    return is_inverted ? _ ("Closures and What Holds Them") : _ ("Closures and What They Hold");
  return is_inverted ? _ ("Function and Its Callers") : _ ("Function and Its Callees");
}

TksOutline *
tks_outline_new (const TksTree *tree, gboolean is_inverted, const TksIdMap *folds)
{
  TksCellType weight_type = tks_legend_get_cell_type (&tree->legend);
  const TksTableColumn columns[] = {
    { "name", title_of_names (&tree->legend, is_inverted), TKS_CELL_TEXT },
    { "total", _ ("Total"), weight_type },
    /* xgettext:no-c-format */
    { "total_share", _ ("Total %"), TKS_CELL_SHARE },
    { "self", _ ("Self"), weight_type },
    { "module", _ ("Module"), TKS_CELL_TEXT },
  };
  Builder self = { tree, is_inverted, folds, g_new0 (TksOutline, 1) };

  self.outline->table = tks_table_new (tree->legend.owner, columns, G_N_ELEMENTS (columns));
  self.outline->table->is_outline = TRUE;
  if (is_inverted)
    push_callers (&self, (Item){ INVERTED_SEED }, tks_callers_of_leaves (tree));
  else if (tks_tree_get_total (tree) > 0)
    tks_column_append (&self.pending, (Item){ TOP_DOWN_SEED, .node = TKS_ROOT });

  while (self.pending.len > 0)
    {
      Item item = self.pending.at[--self.pending.len];
      list_item (&self, &item);
    }
  tks_column_clear (&self.pending);
  return self.outline;
}

void
tks_outline_free (TksOutline *self)
{
  tks_table_unref (self->table);
  tks_column_clear (&self->rows);
  g_free (self);
}

guint64
tks_outline_reveal (const TksTree *tree, guint32 node, TksIdMap *folds)
{
  g_autoptr (GArray) path = tks_tree_get_path (tree, node);
  guint64 key = TOP_DOWN_SEED;

  for (guint i = 0; i < path->len; i++)
    {
      if (tks_id_map_lookup (folds, key) != TKS_FOLD_ALL_OPEN)
        tks_id_map_set (folds, key, TKS_FOLD_OPEN);
      key = extend_key (key, g_array_index (path, guint32, i));
    }
  return key;
}

guint32
tks_outline_find (const TksOutline *self, guint64 key)
{
  for (guint32 row = 0; row < self->rows.len; row++)
    if (self->rows.at[row].key == key)
      return row;
  return TKS_NONE;
}
