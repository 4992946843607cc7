#include "analysis/tks-gc-figures.h"

gboolean
tks_runtime_has_gc (const TksRuntime *runtime)
{
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    if (runtime->caps.at[cap].allocated.len > 0)
      return TRUE;
  return runtime->collections.len > 0;
}

static void
count_pause (TksPauseFigures *figures, const TksCollection *collection)
{
  guint64 pause_ns = collection->end_ns - collection->start_ns;

  figures->collections++;
  figures->parallel_collections += collection->n_workers > 1;
  figures->elapsed_ns += pause_ns;
  figures->max_pause_ns = MAX (figures->max_pause_ns, pause_ns);
}

TksPauseFigures
tks_generation_figures (const TksRuntime *runtime, TksSpan range, guint generation)
{
  TksRows rows = tks_rows_within (&runtime->collections, range);
  TksPauseFigures figures = { 0 };

  for (gsize i = rows.first; i < rows.end; i++)
    if (runtime->collections.at[i].generation == generation)
      count_pause (&figures, &runtime->collections.at[i]);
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

      is_known |= totals->len > 0;
      if (rows.end > 0)
        bytes += growth (rows.first > 0 ? totals->at[rows.first - 1].bytes : 0,
                         totals->at[rows.end - 1].bytes);
    }
  return is_known ? bytes : TKS_UNKNOWN;
}

TksGcFigures
tks_gc_figures (const TksRuntime *runtime, TksSpan range)
{
  TksRows rows = tks_rows_within (&runtime->collections, range);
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

      count_pause (&figures.all, collection);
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

gboolean
tks_capability_add_sparks (const TksCapability *cap, TksSpan range,
                           guint64 counts[TKS_N_SPARK_COUNTERS])
{
  TksRows rows = tks_rows_within (&cap->sparks, range);

  for (gsize counter = 0; counter < TKS_N_SPARK_COUNTERS && rows.end > 0; counter++)
    {
      gboolean has_base = rows.first > 0 && counter != TKS_SPARKS_REMAINING;
      counts[counter] += growth (has_base ? cap->sparks.at[rows.first - 1].counts[counter] : 0,
                                 cap->sparks.at[rows.end - 1].counts[counter]);
    }
  return cap->sparks.len > 0;
}

gboolean
tks_spark_figures (const TksRuntime *runtime, TksSpan range, guint64 counts[TKS_N_SPARK_COUNTERS])
{
  gboolean is_known = FALSE;

  memset (counts, 0, TKS_N_SPARK_COUNTERS * sizeof *counts);
  for (gsize i = 0; i < runtime->caps.len; i++)
    is_known |= tks_capability_add_sparks (&runtime->caps.at[i], range, counts);
  return is_known;
}
