#include "analysis/tks-functions.h"

#include <glib/gi18n.h>

typedef struct
{
  guint64 self;
  guint64 total;
  guint32 counted_until; /* The end of its outermost call so far. */
} Cost;

static Cost *
add_up_costs (const TksTree *tree)
{
  Cost *costs = g_new0 (Cost, tree->legend.n_frames);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const TksTreeNode *node = &tree->nodes[i];
      Cost *cost = &costs[node->frame];

      cost->self += node->self;
      if (i >= cost->counted_until)
        {
          cost->total += node->total;
          cost->counted_until = node->end;
        }
    }
  return costs;
}

TksTable *
tks_function_table_new (const TksTree *tree, const guint8 *only_frames)
{
  const TksLegend *legend = &tree->legend;
  TksCellType weight_type = tks_legend_get_cell_type (legend);
  const TksTableColumn columns[] = {
    { "name", _ ("Function"), TKS_CELL_TEXT },
    { "module", _ ("Module"), TKS_CELL_TEXT },
    { NULL, _ ("Self"), weight_type },
    /* xgettext:no-c-format */
    { "self_share", _ ("Self %"), TKS_CELL_SHARE },
    { NULL, _ ("Total"), weight_type },
    /* xgettext:no-c-format */
    { "total_share", _ ("Total %"), TKS_CELL_SHARE },
    { "self", legend->sample_ns > 0 ? _ ("Samples") : NULL, TKS_CELL_COUNT },
    { "total", NULL, TKS_CELL_COUNT },
    { "location", _ ("Location"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (legend->owner, columns, G_N_ELEMENTS (columns));
  g_autofree Cost *costs = add_up_costs (tree);
  guint64 whole = tks_tree_get_total (tree);

  for (guint32 i = 0; i < legend->n_frames; i++)
    if (costs[i].total > 0 && (only_frames == NULL || only_frames[i]))
      tks_table_add_row (table, i,
                         (TksCell[]){
                             TKS_TEXT (legend->frames[i].name),
                             TKS_TEXT (legend->frames[i].module),
                             tks_legend_to_cell (legend, costs[i].self),
                             TKS_REAL (tks_share_of (costs[i].self, whole)),
                             tks_legend_to_cell (legend, costs[i].total),
                             TKS_REAL (tks_share_of (costs[i].total, whole)),
                             TKS_AMOUNT (costs[i].self),
                             TKS_AMOUNT (costs[i].total),
                             TKS_TEXT (legend->frames[i].location),
                         });
  tks_table_set_order (table, "self_share");
  return table;
}
