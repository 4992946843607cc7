#include "analysis/snapshot/tks-band.h"

/* An eventlog names an info table by its start, and a snapshot by its end. */
const TksInfo *
tks_graph_find_band (const TksGraph *graph, guint64 band)
{
  guint32 index = tks_id_map_lookup (&graph->infos.indices,
                                     band + (graph->image->is_profiled ? 32 : 16));
  return index != TKS_NONE ? &graph->infos.tables.at[index] : NULL;
}

gboolean
tks_closure_set_add_band (TksClosureSet *self, guint64 band)
{
  const TksInfo *info = tks_graph_find_band (self->graph, band);
  gboolean has_any = FALSE;

  for (guint32 node = 0; node < self->graph->n_nodes && info != NULL; node++)
    if (tks_graph_get_info (self->graph, node) == info && !tks_graph_is_static (self->graph, node))
      {
        tks_closure_set_add (self, node);
        has_any = TRUE;
      }
  return has_any;
}

static gboolean
have_same_source (const TksInfoTable *a, const TksInfoTable *b)
{
  return g_str_equal (a->table_name, b->table_name) && g_str_equal (a->type, b->type)
         && g_str_equal (a->module, b->module) && g_str_equal (a->location, b->location);
}

TksKinship
tks_graph_check_kinship (const TksGraph *graph, const TksHeap *heap)
{
  gsize n_found = 0;
  gsize n_agreeing = 0;
  gboolean has_map = FALSE;

  for (gsize i = 0; i < heap->buckets.len; i++)
    {
      const TksBucket *bucket = &heap->buckets.at[i];
      guint64 band;
      const TksInfo *info = tks_parse_address (bucket->label, &band)
                                ? tks_graph_find_band (graph, band)
                                : NULL;

      n_found += info != NULL;
      has_map |= bucket->info_table != TKS_NONE
                 && !heap->info_tables.at[bucket->info_table].is_from_symbols;
      if (info == NULL || !info->has_source || bucket->info_table == TKS_NONE
          || heap->info_tables.at[bucket->info_table].is_from_symbols)
        continue;
      if (!have_same_source (&info->source, &heap->info_tables.at[bucket->info_table]))
        return TKS_KINSHIP_OTHER;
      n_agreeing++;
    }
  if (n_agreeing > 0)
    return TKS_KINSHIP_SAME;
  /* Where both have sources, some would have agreed. */
  if (has_map && tks_infos_have_sources (&graph->infos))
    return TKS_KINSHIP_OTHER;
  return n_found > 0 ? TKS_KINSHIP_UNPROVEN : TKS_KINSHIP_OTHER;
}
