#include "analysis/snapshot/tks-closure-set.h"

TksClosureSet *
tks_closure_set_new (TksGraph *graph)
{
  return g_memdup2 (&(TksClosureSet){ graph, g_new0 (guint8, graph->n_nodes) },
                    sizeof (TksClosureSet));
}

void
tks_closure_set_free (TksClosureSet *self)
{
  g_free (self->has);
  g_free (self);
}

void
tks_closure_set_add (TksClosureSet *self, guint32 node)
{
  if (self->has[node])
    return;
  self->has[node] = TRUE;
  self->count++;
  self->bytes += self->graph->sizes.at[node];
}

void
tks_closure_set_add_all (TksClosureSet *self)
{
  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    if (tks_graph_is_closure (self->graph, node))
      tks_closure_set_add (self, node);
}

void
tks_closure_set_add_row (TksClosureSet *self, const TksListing *listing, guint32 row)
{
  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    if (listing->rows_of[node] == row)
      tks_closure_set_add (self, node);
}

static gboolean
add_groups (TksClosureSet *self, const guint32 *groups_of, const guint8 *is_wanted)
{
  gboolean has_any = FALSE;

  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    if (groups_of[node] != TKS_NONE && is_wanted[groups_of[node]])
      {
        tks_closure_set_add (self, node);
        has_any = TRUE;
      }
  return has_any;
}

static gboolean
is_named (const TksInfo *info, const char *name)
{
  g_autofree char *lasting = g_strndup (info->key,
                                        (gsize) tks_info_measure_lasting (info, info->key));
  g_autofree char *qualified = g_strconcat (info->module, ".", info->name, NULL);

  return g_strv_contains (
      (const char *[]){ info->key, lasting, qualified, info->name, info->title, NULL }, name);
}

gboolean
tks_closure_set_add_named (TksClosureSet *self, const char *name)
{
  const TksInfos *infos = &self->graph->infos;
  g_autofree guint8 *is_wanted = g_new0 (guint8, infos->tables.len);

  for (gsize i = TKS_FIRST_REAL_INFO; i < infos->tables.len; i++)
    is_wanted[i] = is_named (&infos->tables.at[i], name);
  return add_groups (self, self->graph->node_infos.at, is_wanted);
}

gboolean
tks_closure_set_add_rows_called (TksClosureSet *self, const TksListing *listing, const char *text)
{
  const TksTable *table = listing->table;
  const guint columns[] = { 0, tks_table_find_column (table, "name"),
                            tks_table_find_column (table, "binding"),
                            tks_table_find_column (table, "location") };
  g_autofree guint8 *is_wanted = g_new0 (guint8, tks_table_count_rows (table) + 1);

  for (gsize row = 0; row < tks_table_count_rows (table); row++)
    for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
      is_wanted[row] |= g_strcmp0 (tks_table_get (table, row, columns[i]).text, text) == 0;
  return add_groups (self, listing->rows_of, is_wanted);
}
