#include "analysis/runtime/tks-gc-figures.h"

gboolean
tks_runtime_has_gc (const TksRuntime *runtime)
{
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    if (runtime->caps.at[cap].allocated.len > 0)
      return TRUE;
  return runtime->collections.len > 0;
}

TksRows
tks_collections_touching (const TksRuntime *runtime, TksSpan range)
{
  TksRows rows = tks_rows_within (&runtime->collections, range);

  rows.first -= rows.first > 0 && runtime->collections.at[rows.first - 1].end_ns > range.start_ns;
  return rows;
}

/* Returns whether it starts within @range. */
static gboolean
count_pause (TksPauseFigures *figures, const TksCollection *collection, TksSpan range)
{
  guint64 pause_ns = tks_span_overlap (tks_collection_get_span (collection), range);

  figures->elapsed_ns += pause_ns;
  figures->max_pause_ns = MAX (figures->max_pause_ns, pause_ns);
  if (collection->start_ns < range.start_ns)
    return FALSE;
  figures->collections++;
  figures->parallel_collections += collection->n_workers > 1;
  return TRUE;
}

TksPauseFigures
tks_generation_figures (const TksRun *run, TksSpan asked, guint generation)
{
  const TksRuntime *runtime = &run->runtime;
  TksSpan range = tks_run_cover (run, asked);
  TksRows rows = tks_collections_touching (runtime, range);
  TksPauseFigures figures = { 0 };

  for (gsize i = rows.first; i < rows.end; i++)
    if (runtime->collections.at[i].generation == generation)
      count_pause (&figures, &runtime->collections.at[i], range);
  return figures;
}

static guint64
max_known (guint64 a, guint64 b)
{
  return a == TKS_UNKNOWN ? b : b == TKS_UNKNOWN ? a : MAX (a, b);
}

static guint64
max_reading (const TksGauge *gauge, TksSpan range)
{
  TksRows rows = tks_rows_within (gauge, range);
  guint64 max = TKS_UNKNOWN;

  for (gsize i = rows.first; i < rows.end; i++)
    max = max_known (max, gauge->at[i].bytes);
  return max;
}

static guint64
growth (guint64 before, guint64 after)
{
  return after - MIN (before, after);
}

/* The number, from 1, of the reading that a running total is counted from; 0 for none. */
static gsize
find_base (const TksRuntime *runtime, TksRows rows)
{
  return MAX (rows.first, (gsize) runtime->lacks_start);
}

/* Each capability keeps a running total of its own. */
static guint64
allocated_within (const TksRuntime *runtime, TksSpan range)
{
  gboolean is_known = FALSE;
  guint64 bytes = 0;

  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    {
      const TksGauge *totals = &runtime->caps.at[cap].allocated;
      TksRows rows = tks_rows_within (totals, range);

      gsize base = find_base (runtime, rows);

      is_known |= totals->len > 0;
      if (rows.end > 0)
        bytes += growth (base > 0 ? totals->at[base - 1].bytes : 0, totals->at[rows.end - 1].bytes);
    }
  return is_known ? bytes : TKS_UNKNOWN;
}

TksGcFigures
tks_gc_figures (const TksRun *run, TksSpan asked)
{
  const TksRuntime *runtime = &run->runtime;
  TksSpan range = tks_run_cover (run, asked);
  TksRows rows = tks_collections_touching (runtime, range);
  TksRows live_rows = tks_rows_within (&runtime->live, range);
  guint64 parallel_bytes = 0;
  guint64 balanced_bytes = 0;
  TksGcFigures figures = {
    .allocated_bytes = allocated_within (runtime, range),
    .max_live_bytes = max_reading (&runtime->live, range),
    .live_samples = live_rows.end - live_rows.first,
    .max_slop_bytes = TKS_UNKNOWN,
    .max_heap_bytes = max_known (max_reading (&runtime->heap_size, range),
                                 max_reading (&runtime->peak_size, range)),
  };

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];

      if (!count_pause (&figures.all, collection, range))
        continue;
      figures.copied_bytes += collection->copied_bytes;
      if (tks_runtime_is_major (runtime, collection))
        {
          figures.major_collections++;
          figures.max_slop_bytes = max_known (figures.max_slop_bytes, collection->slop_bytes);
        }
      if (collection->n_workers > 1 && runtime->has_work_balance)
        {
          parallel_bytes += collection->copied_bytes;
          balanced_bytes += collection->balanced_bytes;
        }
    }
  figures.work_balance = tks_share_of (balanced_bytes, parallel_bytes);
  if (!runtime->has_gc_statistics)
    figures.major_collections = figures.copied_bytes = figures.live_samples =
        figures.all.parallel_collections = TKS_UNKNOWN;
  return figures;
}

guint64
tks_measure_flushes (const TksRuntime *runtime, guint16 cap, TksSpan range)
{
  guint64 total_ns = 0;
  guint64 counted_ns = 0; /* Capabilities can write at the same time. */

  for (gsize i = 0; i < runtime->flushes.len; i++)
    {
      const TksFlush *flush = &runtime->flushes.at[i];

      if (cap != TKS_NO_CAP && (flush->cap != cap || !flush->stops_thread))
        continue;
      total_ns += tks_span_overlap (
          (TksSpan){ MAX (flush->span.start_ns, counted_ns), flush->span.end_ns }, range);
      counted_ns = MAX (counted_ns, flush->span.end_ns);
    }
  return total_ns;
}

gboolean
tks_capability_add_sparks (const TksRun *run, gsize number, TksSpan range,
                           guint64 counts[TKS_N_SPARK_COUNTERS])
{
  const TksCapability *cap = &run->runtime.caps.at[number];
  TksSpan covered = tks_run_cover (run, range);
  TksRows rows = tks_rows_within (&cap->sparks, covered);
  gsize base = find_base (&run->runtime, rows);

  for (gsize counter = 0; counter < TKS_N_SPARK_COUNTERS && rows.end > 0; counter++)
    {
      gboolean has_base = base > 0 && counter != TKS_SPARKS_REMAINING;
      counts[counter] += growth (has_base ? cap->sparks.at[base - 1].counts[counter] : 0,
                                 cap->sparks.at[rows.end - 1].counts[counter]);
    }
  return cap->sparks.len > 0;
}

gboolean
tks_spark_figures (const TksRun *run, TksSpan range, guint64 counts[TKS_N_SPARK_COUNTERS])
{
  gboolean is_known = FALSE;

  memset (counts, 0, TKS_N_SPARK_COUNTERS * sizeof *counts);
  for (gsize i = 0; i < run->runtime.caps.len; i++)
    is_known |= tks_capability_add_sparks (run, i, range, counts);
  return is_known;
}
