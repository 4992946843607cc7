#include "import/eventlog/tks-figure-check.h"

#include <glib/gi18n.h>

/* The two count pinned blocks and large objects differently, so they are not held to agree. */
#define MAX_FACTOR 2
#define SLACK_BYTES ((guint64) 16 << 20)

/* Far beyond any machine, even for arrays that are never touched. */
#define MAX_BYTES_PER_NS 200
#define MAX_BYTES_AT_ONCE ((guint64) 64 << 30)

#define SLACK_SPARKS 10000

static gboolean
is_within_bound (guint64 bytes, guint64 bound)
{
  return bytes < SLACK_BYTES || (bytes - SLACK_BYTES) / MAX_FACTOR <= bound;
}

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

static guint64
find_largest_heap (const TksGauge *sizes)
{
  guint64 largest = sizes->len > 0 ? 0 : G_MAXUINT64;

  for (gsize i = 0; i < sizes->len; i++)
    largest = MAX (largest, sizes->at[i].bytes);
  return largest;
}

static guint64
find_offset (const TksEventIndex *index, guint64 time_ns, gboolean is_global)
{
  tks_column_foreach (block, &index->blocks)
    if ((block->block.buffer.cap == TKS_NO_CAP) == is_global && block->last_ns >= time_ns)
      return block->block.offset;
  return 0;
}

static void
check_censuses (TksRun *run, guint64 largest_heap)
{
  const TksRuntime *runtime = &run->runtime;
  TksHeap *heap = &run->heap;
  /* The non-moving collector knows the live data only as of its last sweep. */
  const TksGauge *bounds = runtime->nonmoving.len == 0 ? &runtime->live : &runtime->heap_size;

  guint64 offset = 0;
  gsize n_kept = 0;

  for (gsize i = 0; i < heap->censuses.len; i++)
    {
      TksCensus census = heap->censuses.at[i];
      guint64 bound = heap->is_untimed
                          ? largest_heap
                          : read_at_collection (runtime, bounds, census.time_ns, largest_heap);

      if (is_within_bound (census.total_bytes, bound))
        heap->censuses.at[n_kept++] = census;
      else if (n_kept == i)
        offset = find_offset (&run->events, census.time_ns, TRUE);
    }
  if (n_kept < heap->censuses.len)
    tks_run_add_numbered_problem (
        run, offset, 0,
        N_ ("Heap censuses that are far larger than the live data were dropped, %s in all. The file was probably corrupted"),
        heap->censuses.len - n_kept);
  heap->censuses.len = n_kept;
}

static void
report (TksRun *run, guint64 time_ns, const char *text)
{
  if (run->problems.len == 0 || tks_column_last (&run->problems)->text != text)
    tks_run_add_problem (run, find_offset (&run->events, time_ns, FALSE), 0, text)->time_ns =
        time_ns;
}

static void
check_gauge (TksRun *run, TksGauge *gauge, guint64 bound, const char *text)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < gauge->len; i++)
    if (!is_within_bound (gauge->at[i].bytes, bound))
      report (run, gauge->at[i].time_ns, text);
    else if (n_kept++ < i)
      {
        tks_column_own (gauge);
        gauge->at[n_kept - 1] = gauge->at[i];
      }
  gauge->len = n_kept;
}

static gboolean
can_follow (TksReading earlier, TksReading later)
{
  return later.bytes >= earlier.bytes
         && (later.bytes - earlier.bytes) / MAX_BYTES_PER_NS
                <= later.time_ns - earlier.time_ns + MAX_BYTES_AT_ONCE / MAX_BYTES_PER_NS;
}

/* Returns all that the capability has allocated. */
static guint64
check_allocation (TksRun *run, TksGauge *totals)
{
  TksReading kept = { 0 };
  gsize n_kept = 0;

  for (gsize i = 0; i < totals->len; i++)
    {
      TksReading reading = totals->at[i];
      gboolean is_spike = i + 1 < totals->len && can_follow (kept, totals->at[i + 1])
                          && !can_follow (reading, totals->at[i + 1]);

      if (is_spike || !can_follow (kept, reading))
        {
          report (
              run, reading.time_ns,
              N_ ("A running total of allocation falls or leaps, and was dropped. The file was probably corrupted"));
          tks_column_own (totals);
          continue;
        }
      if (n_kept++ < i)
        totals->at[n_kept - 1] = reading;
      kept = reading;
    }
  totals->len = n_kept;
  return kept.bytes;
}

/* The heap is its nurseries, what was allocated, and room to copy that. */
static void
check_heap_sizes (TksRun *run)
{
  TksRuntime *runtime = &run->runtime;
  gboolean is_whole = run->problems.len == 0;
  guint64 allocated = 0;
  guint64 least = G_MAXUINT64;

  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    allocated += check_allocation (run, &runtime->caps.at[cap].allocated);
  for (gsize i = 0; i < runtime->heap_size.len; i++)
    least = MIN (least, runtime->heap_size.at[i].bytes);
  if (!is_whole || allocated == 0 || least == G_MAXUINT64)
    return;
  for (gsize i = 0; i < 2; i++)
    check_gauge (
        run, i == 0 ? &runtime->heap_size : &runtime->peak_size,
        2 * allocated + 256 * least + ((guint64) 1 << 30),
        N_ ("A size of the heap is far above all that was allocated, and was dropped. The file was probably corrupted"));
}

static void
check_collections (TksRun *run, guint64 largest_heap)
{
  TksRuntime *runtime = &run->runtime;
  gsize n_kept = 0;

  for (gsize i = 0; i < runtime->collections.len; i++)
    {
      TksCollection collection = runtime->collections.at[i];

      /* The non-moving collector's own figure of slop can be below zero. */
      gboolean has_slop = tks_runtime_is_major (runtime, &collection)
                          && runtime->nonmoving.len == 0;

      if ((n_kept > 0 && collection.start_ns < runtime->collections.at[n_kept - 1].end_ns)
          || !is_within_bound (MAX (collection.copied_bytes, has_slop ? collection.slop_bytes : 0),
                               largest_heap))
        {
          report (
              run, collection.start_ns,
              N_ ("A collection overlaps another or copies more than the heap holds, and was dropped. The file was probably corrupted"));
          tks_column_own (&runtime->collections);
        }
      else if (n_kept++ < i)
        runtime->collections.at[n_kept - 1] = collection;
    }
  runtime->collections.len = n_kept;
}

/* Each spark that was made has met one fate, or is still in a pool. */
static void
check_sparks (TksRun *run)
{
  TksRuntime *runtime = &run->runtime;
  double made = 0;
  double accounted = 0;

  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    if (runtime->caps.at[cap].sparks.len > 0)
      {
        const guint64 *counts = tks_column_last (&runtime->caps.at[cap].sparks)->counts;

        made += (double) counts[TKS_SPARKS_CREATED];
        for (gsize fate = TKS_SPARKS_CONVERTED; fate < TKS_N_SPARK_COUNTERS; fate++)
          accounted += (double) counts[fate];
      }
  if (MAX (made, accounted) <= MAX_FACTOR * MIN (made, accounted) + SLACK_SPARKS)
    return;
  report (
      run, run->last_ns,
      N_ ("The counts of sparks do not add up, and were dropped. The file was probably corrupted"));
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    runtime->caps.at[cap].sparks.len = 0;
}

void
tks_run_drop_impossible_figures (TksRun *run)
{
  gboolean is_whole = run->problems.len == 0;

  check_heap_sizes (run);

  guint64 largest_heap = is_whole ? find_largest_heap (&run->runtime.heap_size) : G_MAXUINT64;
  check_gauge (
      run, &run->runtime.live, largest_heap,
      N_ ("A size of the live data is far above that of the heap, and was dropped. The file was probably corrupted"));
  check_collections (run, largest_heap);
  check_censuses (run, largest_heap);
  if (is_whole)
    check_sparks (run);
}
