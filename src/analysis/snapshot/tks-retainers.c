#include "analysis/snapshot/tks-retainers.h"

#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-closure-text.h"

#include <glib/gi18n.h>

TksWays
tks_shortest_ways_new (TksGraph *graph, const TksClosureSet *ignored)
{
  guint32 *order = tks_new_large (guint32, graph->n_nodes);
  guint32 *parents = tks_new_large (guint32, graph->n_nodes);
  gsize n_ordered = 1;

  memset (parents, 0xff, graph->n_nodes * sizeof *parents);
  for (gsize next = 0; next < n_ordered; next++)
    {
      guint32 node = order[next];
      if (ignored != NULL && ignored->has[node])
        continue;

      for (guint32 i = graph->first_edges.at[node]; i < graph->first_edges.at[node + 1]; i++)
        {
          guint32 edge = graph->edges.at[i];
          if (edge & TKS_WEAK_EDGE || parents[edge] != TKS_NONE)
            continue;
          parents[edge] = node;
          order[n_ordered++] = edge;
        }
    }
  return (TksWays){ graph, order, n_ordered, parents, TRUE };
}

void
tks_shortest_ways_clear (TksWays *self)
{
  g_free ((gpointer) self->order);
  g_free ((gpointer) self->parents);
}

static TksIndexColumn
find_shortest_path (const TksWays *ways, const TksClosureSet *set)
{
  TksIndexColumn path = { 0 };
  gsize nearest = 1;

  while (nearest < ways->n_ordered && !set->has[ways->order[nearest]])
    nearest++;
  if (nearest == ways->n_ordered)
    return path;
  for (guint32 node = ways->order[nearest]; node != TKS_ROOTS_NODE; node = ways->parents[node])
    tks_column_append (&path, TKS_NONE);
  for (guint32 node = ways->order[nearest], i = (guint32) path.len; i > 0;
       node = ways->parents[node])
    path.at[--i] = node;
  return path;
}

/* Keys are interned. */
static gboolean
are_alike (const TksGraph *graph, guint32 a, guint32 b)
{
  const TksInfo *info = tks_graph_get_info (graph, a);
  const TksInfo *other = tks_graph_get_info (graph, b);

  return info->key == other->key && (tks_type_is_constructor (info->type) || info == other);
}

/* Returns how often the shortest cycle that repeats at the start of @steps does so. */
static gsize
count_rounds (const TksGraph *graph, const guint32 *steps, gsize n_steps, gsize *period)
{
  for (*period = 1; *period <= TKS_MAX_FOLDED_CYCLE; ++*period)
    {
      gsize length = *period;

      while (length < n_steps && are_alike (graph, steps[length], steps[length - *period]))
        length++;
      if (length >= 2 * *period)
        return length / *period;
    }
  *period = 1;
  return 1;
}

/* @node is the first of @count, and the last of those leaves by @field. Takes over @field. */
static void
add_step (TksTable *table, TksGraph *graph, guint32 node, gsize count, char *field)
{
  const TksInfo *info = tks_graph_get_info (graph, node);

  tks_table_add_row (
      table, (guint32) tks_table_count_rows (table),
      (TksCell[]){ tks_table_take_text (table, tks_info_dup_title (info)), TKS_TEXT (info->key),
                   TKS_AMOUNT (count), tks_table_take_text (table, field),
                   tks_table_take_text (table, tks_format_address (graph->addresses.at[node])),
                   tks_table_take_text (table, tks_closure_dup_value (graph, node)),
                   TKS_TEXT (info->source.location), TKS_AMOUNT (node) });
}

static TksTable *
path_table_new (TksGraph *graph, const TksIndexColumn *path)
{
  const TksTableColumn columns[] = {
    { NULL, _ ("From the Root Down"), TKS_CELL_TEXT },
    { "name", NULL, TKS_CELL_TEXT },
    { "count", _ ("Repeats"), TKS_CELL_COUNT },
    { "field", _ ("Next Field"), TKS_CELL_TEXT, 12 },
    { "address", _ ("Address"), TKS_CELL_TEXT, 14 },
    { "value", _ ("Value"), TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
    TKS_NODE_COLUMN,
  };
  TksTable *table = tks_table_new (graph, columns, G_N_ELEMENTS (columns));
  gsize n_holders = path->len - (path->len > 0);

  table->is_whole = TRUE;
  for (gsize at = 0, period = 1; at < n_holders;)
    {
      gsize n_rounds = count_rounds (graph, path->at + at, n_holders - at, &period);
      const guint32 *last_round = path->at + at + (n_rounds - 1) * period;

      for (gsize i = 0; i < period; i++)
        add_step (table, graph, path->at[at + i], n_rounds,
                  tks_closure_name_edge (graph, last_round[i], last_round[i + 1]));
      at += n_rounds * period;
    }
  if (path->len > 0)
    add_step (table, graph, *tks_column_last (path), 1, NULL);
  return table;
}

static void
add_totals (TksReport *report, const TksWays *ways, const TksClosureSet *set, gsize path_length)
{
  guint64 n_unheld = 0;
  guint64 unheld_bytes = 0;

  for (guint32 node = 0; node < set->graph->n_nodes; node++)
    if (set->has[node] && ways->parents[node] == TKS_NONE)
      {
        n_unheld++;
        unheld_bytes += set->graph->sizes.at[node];
      }
  tks_report_begin_section (report, NULL, _ ("Retained Closures"));
  tks_report_add (report, "closures", _ ("Closures"), TKS_CELL_COUNT, TKS_AMOUNT (set->count));
  tks_report_add (report, "bytes", _ ("Own size"), TKS_CELL_BYTES, TKS_AMOUNT (set->bytes));
  tks_report_add (report, "path_length", _ ("Shortest path"), TKS_CELL_COUNT,
                  tks_cell_unless_zero (path_length));
  tks_report_add (report, "unretained", n_unheld > 0 ? _ ("Without a path") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (n_unheld));
  tks_report_note (report, _ ("Only weak pointers or ignored retainers lead to them"));
  tks_report_add (report, "unretained_bytes", n_unheld > 0 ? _ ("Their size") : NULL,
                  TKS_CELL_BYTES, TKS_AMOUNT (unheld_bytes));
}

TksRetainers *
tks_retainers_new (const TksClosureSet *set, const TksClosureSet *ignored)
{
  TksWays ways = tks_shortest_ways_new (set->graph, ignored);
  TksIndexColumn path = find_shortest_path (&ways, set);
  TksRetainers *self = g_new (TksRetainers, 1);

  *self = (TksRetainers){ tks_path_tree_new (&ways, set), path_table_new (set->graph, &path),
                          tks_report_new () };
  add_totals (self->report, &ways, set, path.len);
  tks_report_begin_section (self->report, NULL, _ ("Shortest Path"));
  tks_report_set_table (self->report, "path", self->path);
  tks_column_clear (&path);
  tks_shortest_ways_clear (&ways);
  return self;
}

void
tks_retainers_free (TksRetainers *self)
{
  tks_path_tree_unref (self->tree);
  tks_report_free (self->report);
  g_free (self);
}
