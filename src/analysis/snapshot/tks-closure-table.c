#include "analysis/snapshot/tks-closure-table.h"

#include "analysis/snapshot/tks-closure-text.h"
#include "snapshot/tks-dominators.h"

#include <glib/gi18n.h>

static int
compare_retained (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint64 *retained = user_data;
  return TKS_COMPARE (retained[*(const guint32 *) b], retained[*(const guint32 *) a]);
}

static void
keep_largest (TksIndexColumn *nodes, const guint64 *retained, guint64 limit)
{
  if (nodes->len > 0)
    g_qsort_with_data (nodes->at, (int) nodes->len, sizeof *nodes->at, compare_retained,
                       (gpointer) retained);
  nodes->len = MIN (nodes->len, limit);
}

/* Few closures beat the least of those kept so far, so hardly any are ever sorted. */
static TksIndexColumn
find_largest (const TksClosureSet *set, const guint64 *retained, guint64 limit)
{
  TksIndexColumn nodes = { 0 };
  guint64 least = 0;

  for (guint32 node = 0; node < set->graph->n_nodes; node++)
    {
      if (!set->has[node] || retained[node] < least)
        continue;
      tks_column_append (&nodes, node);
      if (nodes.len / 2 < limit)
        continue;
      keep_largest (&nodes, retained, limit);
      least = retained[*tks_column_last (&nodes)] + 1;
    }
  keep_largest (&nodes, retained, limit);
  return nodes;
}

TksTable *
tks_closure_table_new (const TksClosureSet *set, guint64 limit)
{
  const TksTableColumn columns[] = {
    { NULL, _ ("Closure"), TKS_CELL_TEXT },
    { "name", NULL, TKS_CELL_TEXT },
    { "address", _ ("Address"), TKS_CELL_TEXT, 14 },
    { "bytes", _ ("Own Size"), TKS_CELL_BYTES },
    { "retained_bytes", _ ("Retained"), TKS_CELL_BYTES },
    { "value", _ ("Value"), TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
    { "dominator", NULL, TKS_CELL_TEXT },
    TKS_NODE_COLUMN,
  };
  TksGraph *graph = set->graph;
  const TksDominators *dominators = tks_graph_get_dominators (graph);
  TksIndexColumn nodes = find_largest (set, dominators->retained, limit > 0 ? limit : G_MAXUINT64);
  TksTable *table = tks_table_new (graph, columns, G_N_ELEMENTS (columns));

  tks_table_set_order (table, "retained_bytes");
  for (guint32 row = 0; row < nodes.len; row++)
    {
      guint32 node = nodes.at[row];
      guint32 parent = dominators->parents[node];
      const TksInfo *info = tks_graph_get_info (graph, node);

      tks_table_add_row (
          table, row,
          (TksCell[]){ tks_table_take_text (table, tks_info_dup_title (info)), TKS_TEXT (info->key),
                       tks_table_take_text (table, tks_format_address (graph->addresses.at[node])),
                       TKS_AMOUNT (graph->sizes.at[node]), TKS_AMOUNT (dominators->retained[node]),
                       tks_table_take_text (table, tks_closure_dup_value (graph, node)),
                       TKS_TEXT (info->source.location),
                       tks_table_take_text (table, parent != TKS_ROOTS_NODE ? tks_format_address (
                                                       graph->addresses.at[parent])
                                                                            : NULL),
                       TKS_AMOUNT (node) });
    }
  tks_column_clear (&nodes);
  return table;
}
