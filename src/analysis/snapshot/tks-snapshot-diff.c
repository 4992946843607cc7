#include "analysis/snapshot/tks-snapshot-diff.h"

#include "analysis/snapshot/tks-retainers.h"

#include <glib/gi18n.h>

enum
{
  COLUMN_BYTES = 2, /* This and the next have one for each side. */
  COLUMN_COUNT = 5,
  COLUMN_BYTES_CHANGE = 4,
  COLUMN_COUNT_CHANGE = 7,
};

static guint32
find_row (TksTable *table, GHashTable *rows, const TksInfo *info)
{
  g_autofree char *key = g_strndup (info->key, (gsize) tks_info_measure_lasting (info, info->key));
  guint32 row = (guint32) tks_table_count_rows (table);
  gpointer known;

  if (g_hash_table_lookup_extended (rows, key, NULL, &known))
    return GPOINTER_TO_UINT (known);
  g_hash_table_insert (rows, key, GUINT_TO_POINTER (row));
  tks_table_add_row (
      table, row,
      (TksCell[]){
          tks_table_take_text (
              table, g_strndup (info->name, (gsize) tks_info_measure_lasting (info, info->name))),
          tks_table_take_text (table, g_steal_pointer (&key)), TKS_AMOUNT (0), TKS_AMOUNT (0),
          TKS_REAL (0), TKS_AMOUNT (0), TKS_AMOUNT (0), TKS_REAL (0),
          tks_table_take_text (table, g_strdup (info->module)) });
  return row;
}

static void
add_side (TksTable *table, GHashTable *rows, const TksGraph *graph, TksSide side)
{
  g_autofree guint32 *rows_plus_one = g_new0 (guint32, graph->infos.tables.len);
  double sign = side == TKS_AFTER ? 1 : -1;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    {
      guint32 info = graph->node_infos.at[node];
      if (!tks_graph_is_closure (graph, node))
        continue;
      if (rows_plus_one[info] == 0)
        rows_plus_one[info] = find_row (table, rows, &graph->infos.tables.at[info]) + 1;

      TksCell *cells = &table->cells.at[(rows_plus_one[info] - 1) * table->columns.len];
      cells[COLUMN_BYTES + side].amount += graph->sizes.at[node];
      cells[COLUMN_BYTES_CHANGE].real += sign * graph->sizes.at[node];
      cells[COLUMN_COUNT + side].amount++;
      cells[COLUMN_COUNT_CHANGE].real += sign;
    }
}

TksTable *
tks_census_diff_new (TksGraph *const graphs[TKS_N_SIDES])
{
  const TksTableColumn columns[] = {
    { NULL, _ ("Name"), TKS_CELL_TEXT },
    { "name", NULL, TKS_CELL_TEXT },
    { "before_bytes", _ ("Before"), TKS_CELL_BYTES },
    { "after_bytes", _ ("After"), TKS_CELL_BYTES },
    { "change_bytes", _ ("Change"), TKS_CELL_BYTES_CHANGE },
    { "before_count", NULL, TKS_CELL_COUNT },
    { "after_count", NULL, TKS_CELL_COUNT },
    { "change_count", _ ("Closures"), TKS_CELL_COUNT_CHANGE },
    { "module", _ ("Module"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  g_autoptr (GHashTable) rows = g_hash_table_new (g_str_hash, g_str_equal);

  tks_table_set_order (table, "change_bytes");
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    add_side (table, rows, graphs[side], side);
  return table;
}

TksPathTree *
tks_growth_new (TksGraph *const graphs[TKS_N_SIDES], const char *name, TksTable **paths)
{
  TksWays ways[TKS_N_SIDES];
  TksClosureSet *sets[TKS_N_SIDES];

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      ways[side] = tks_shortest_ways_new (graphs[side], NULL);
      sets[side] = tks_closure_set_new (graphs[side]);
      if (name != NULL)
        tks_closure_set_add_named (sets[side], name);
      else
        tks_closure_set_add_all (sets[side]);
    }

  TksPathTree *tree = tks_growth_tree_new (ways, sets, paths);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      tks_shortest_ways_clear (&ways[side]);
      tks_closure_set_free (sets[side]);
    }
  return tree;
}
