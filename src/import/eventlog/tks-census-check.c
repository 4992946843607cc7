#include "import/eventlog/tks-census-check.h"

#include <glib/gi18n.h>

/* The two count pinned blocks and large objects differently, so they are not held to agree. */
#define MAX_FACTOR 2
#define SLACK_BYTES ((guint64) 16 << 20)

/* The reading that the collection under way at @time_ns ends with; or else @fallback. */
static guint64
read_at_collection (const TksRuntime *runtime, const TksGauge *gauge, guint64 time_ns,
                    guint64 fallback)
{
  gsize n_begun = tks_column_count_until (&runtime->collections, time_ns);
  gsize next = tks_column_count_before (gauge, time_ns);

  if (n_begun == 0 || runtime->collections.at[n_begun - 1].end_ns < time_ns || next == gauge->len
      || (n_begun < runtime->collections.len
          && gauge->at[next].time_ns > runtime->collections.at[n_begun].start_ns))
    return fallback;
  return gauge->at[next].bytes;
}

/* G_MAXUINT64 if the log may have lost it. */
static guint64
find_largest_heap (const TksRun *run)
{
  const TksGauge *sizes = &run->runtime.heap_size;
  guint64 largest = sizes->len > 0 && run->problems.len == 0 ? 0 : G_MAXUINT64;

  for (gsize i = 0; i < sizes->len; i++)
    largest = MAX (largest, sizes->at[i].bytes);
  return largest;
}

static guint64
find_offset (const TksEventIndex *index, guint64 time_ns)
{
  for (const TksIndexedBlock *block = index->blocks.at;
       block < index->blocks.at + index->blocks.len; block++)
    if (block->block.buffer.cap == TKS_NO_CAP && block->last_ns >= time_ns)
      return block->block.offset;
  return 0;
}

void
tks_run_drop_impossible_censuses (TksRun *run)
{
  const TksRuntime *runtime = &run->runtime;
  TksHeap *heap = &run->heap;
  /* The non-moving collector knows the live data only as of its last sweep. */
  const TksGauge *bounds = runtime->nonmoving.len == 0 ? &runtime->live : &runtime->heap_size;
  guint64 largest_heap = find_largest_heap (run);
  guint64 offset = 0;
  gsize n_kept = 0;

  for (gsize i = 0; i < heap->censuses.len; i++)
    {
      TksCensus census = heap->censuses.at[i];
      guint64 bound = heap->is_untimed
                          ? largest_heap
                          : read_at_collection (runtime, bounds, census.time_ns, largest_heap);

      if (census.total_bytes < SLACK_BYTES
          || (census.total_bytes - SLACK_BYTES) / MAX_FACTOR <= bound)
        heap->censuses.at[n_kept++] = census;
      else if (n_kept == i)
        offset = find_offset (&run->events, census.time_ns);
    }
  if (n_kept < heap->censuses.len)
    tks_run_add_numbered_problem (
        run, offset, 0,
        N_ ("Heap censuses that are far larger than the live data were dropped, %s in all. The file was probably corrupted"),
        heap->censuses.len - n_kept);
  heap->censuses.len = n_kept;
}
