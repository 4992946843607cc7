#include "analysis/compare/tks-same-run.h"

#include "base/tks-id-map.h"

/* Before GHC 9.2 a log names its process only at the end, so it is known by its bytes. */
static gboolean
log_begins (const TksEventIndex *log, const TksEventIndex *later)
{
  g_auto (TksIdMap) by_offset = { 0 };

  for (guint32 i = 0; i < later->blocks.len; i++)
    tks_id_map_set (&by_offset, later->blocks.at[i].block.offset, i);
  tks_column_foreach (block, &log->blocks)
    {
      guint32 index = tks_id_map_lookup (&by_offset, block->block.offset);
      const TksIndexedBlock *twin = index != TKS_NONE ? &later->blocks.at[index] : NULL;

      if (twin == NULL || twin->block.buffer.closed_ns != block->block.buffer.closed_ns
          || (block->block.is_cut ? twin->n_events < block->n_events
                                  : twin->checksum != block->checksum))
        return FALSE;
    }
  return TRUE;
}

static gboolean
heap_begins (const TksHeap *heap, const TksHeap *later)
{
  for (gsize i = 0; i < heap->censuses.len; i++)
    if (i == later->censuses.len || heap->censuses.at[i].time_ns != later->censuses.at[i].time_ns
        || heap->censuses.at[i].total_bytes != later->censuses.at[i].total_bytes)
      return FALSE;
  return TRUE;
}

static gboolean
ticky_begins (const TksTicky *ticky, const TksTicky *later)
{
  for (gsize i = 0; i < ticky->samples.len; i++)
    if (i == later->samples.len || ticky->samples.at[i].entries != later->samples.at[i].entries
        || ticky->samples.at[i].allocs != later->samples.at[i].allocs)
      return FALSE;
  return TRUE;
}

/* A report states its totals before its rows. */
static gboolean
report_begins (const TksRun *run, const TksRun *later)
{
  const TksProfile *own = run->cost_centres;
  const TksProfile *other = later->cost_centres;
  const TksAmountColumn *ticks = &own->costs[TKS_WEIGHT_TIME];
  const TksAmountColumn *later_ticks = &other->costs[TKS_WEIGHT_TIME];

  return own->n_ticks == other->n_ticks && own->allocated_bytes == other->allocated_bytes
         && (run->problems.len > 0
             || (ticks->len == later_ticks->len
                 && memcmp (ticks->at, later_ticks->at, ticks->len * sizeof *ticks->at) == 0));
}

gboolean
tks_run_is_beginning_of (const TksRun *run, const TksRun *later)
{
  if (run->format != later->format || g_strcmp0 (run->program.date, later->program.date) != 0)
    return FALSE;
  switch (run->format)
    {
    case TKS_FORMAT_EVENTLOG:
      return log_begins (&run->events, &later->events);
    case TKS_FORMAT_HP:
      return heap_begins (&run->heap, &later->heap);
    case TKS_FORMAT_TICKY:
      return ticky_begins (&run->ticky, &later->ticky);
    case TKS_FORMAT_PROF:
      return report_begins (run, later);
    default:
      return run->graph->n_closures == later->graph->n_closures
             && run->graph->n_bytes == later->graph->n_bytes;
    }
}
