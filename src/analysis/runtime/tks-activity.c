#include "analysis/runtime/tks-activity.h"

#include "analysis/shapes/tks-cell.h"

#define SAMPLES_PER_CHECKPOINT 32

typedef struct
{
  TksSpan span;
  double slices_per_ns;
} Slicing;

static double
position_of (const Slicing *slicing, guint64 time_ns)
{
  time_ns = CLAMP (time_ns, slicing->span.start_ns, slicing->span.end_ns);
  return MIN ((double) (time_ns - slicing->span.start_ns) * slicing->slices_per_ns,
              TKS_ACTIVITY_SLICES - 1e-6);
}

static guint64
end_of_slice (const Slicing *slicing, int slice)
{
  return slicing->span.start_ns + tks_round_amount ((slice + 1) / slicing->slices_per_ns);
}

static void
add_span (const Slicing *slicing, float *slices, guint64 start_ns, guint64 end_ns)
{
  double start = position_of (slicing, start_ns);
  double end = position_of (slicing, end_ns);

  for (int slice = (int) start; slice <= (int) end; slice++)
    slices[slice] += (float) (MIN (end, slice + 1) - MAX (start, slice));
}

static void
add_runs (TksActivity *self, const Slicing *slicing, const TksRuntime *runtime)
{
  for (gsize i = 0; i < runtime->caps.len; i++)
    {
      TksTrackReader reader = tks_track_read (&runtime->caps.at[i].threads.runs);
      guint64 totals[TKS_MAX_STATES] = { 0 };

      for (int slice = 0; slice < TKS_ACTIVITY_SLICES; slice++)
        {
          guint64 before_ns = totals[0];

          tks_track_reader_total (&reader, end_of_slice (slicing, slice), totals);
          self->running[slice] += (float) ((double) (totals[0] - before_ns) * slicing->slices_per_ns
                                           / (double) runtime->caps.len);
        }
    }
}

/* Of the samples before some row. */
typedef struct
{
  guint64 n_running;
  guint64 n_collecting;
} Counts;

typedef struct
{
  TksCacheEntry entry;
  TKS_COLUMN (Counts) checkpoints;
} SampleCounts;

static void
clear_sample_counts (gpointer data)
{
  tks_column_clear (&((SampleCounts *) data)->checkpoints);
}

static Counts
count_on (Counts counts, const TksProfile *profile, gsize first, gsize end)
{
  for (gsize i = first; i < end; i++)
    {
      guint32 frame = profile->stacks.nodes.at[profile->samples.at[i].node].frame;
      TksFrameKind kind = profile->frames.at[frame].kind;

      counts.n_running += kind != TKS_FRAME_IDLE && kind != TKS_FRAME_RUNTIME;
      counts.n_collecting += kind == TKS_FRAME_RUNTIME;
    }
  return counts;
}

static SampleCounts *
take_sample_counts (const TksProfile *profile)
{
  static const TksCacheEntryKind kind = { sizeof (SampleCounts), clear_sample_counts };
  TksByteColumn kinds = { 0 };

  /* A late definition can turn a frame into GC's. Those of modules and lanes come last. */
  for (gsize i = 0; i < profile->frames.len && profile->frames.at[i].kind < TKS_FRAME_MODULE; i++)
    tks_column_append (&kinds, (guint8) profile->frames.at[i].kind);

  SampleCounts *self = tks_cache_take (profile->cache, &kind, kinds.at, kinds.len);
  tks_column_clear (&kinds);
  tks_cache_entry_advance (self, &profile->samples, ((TksRows){ 0, profile->samples.len }));
  tks_column_pad (&self->checkpoints, 1, (Counts){ 0 });
  for (gsize end = self->checkpoints.len * SAMPLES_PER_CHECKPOINT; end <= profile->samples.len;
       end += SAMPLES_PER_CHECKPOINT)
    tks_column_append (&self->checkpoints, count_on (*tks_column_last (&self->checkpoints), profile,
                                                     end - SAMPLES_PER_CHECKPOINT, end));
  return self;
}

/* Each slice takes the shares of the samples in it, or keeps those of the slice before. */
static void
add_samples (TksActivity *self, const Slicing *slicing, const TksProfile *profile)
{
  SampleCounts *counts = take_sample_counts (profile);
  Counts before = { 0 };
  float running = 0;
  float collecting = 0;
  gsize first = 0;

  for (int slice = 0; slice < TKS_ACTIVITY_SLICES && first < profile->samples.len; slice++)
    {
      gsize end = slice + 1 < TKS_ACTIVITY_SLICES
                      ? tks_column_count_before (&profile->samples, end_of_slice (slicing, slice))
                      : profile->samples.len;

      /* A recording has samples only while something runs. */
      if (end == first && first > 0 && profile->interval_ns > 0
          && end_of_slice (slicing, slice)
                 > profile->samples.at[first - 1].time_ns + 4 * profile->interval_ns)
        running = collecting = 0;
      if (end > first)
        {
          Counts after = count_on (counts->checkpoints.at[end / SAMPLES_PER_CHECKPOINT], profile,
                                   end - end % SAMPLES_PER_CHECKPOINT, end);

          running = (float) (after.n_running - before.n_running) / (float) (end - first);
          collecting = (float) (after.n_collecting - before.n_collecting) / (float) (end - first);
          before = after;
          first = end;
        }
      self->running[slice] = running;
      self->collecting[slice] = collecting;
    }
  tks_cache_put_back (counts);
}

static void
add_heap (TksActivity *self, const Slicing *slicing, const TksGauge *readings)
{
  guint64 peak = 1;
  int previous = -1;

  for (int slice = 0; slice < TKS_ACTIVITY_SLICES; slice++)
    self->heap[slice] = NAN;
  for (gsize i = 0; i < readings->len; i++)
    peak = MAX (peak, readings->at[i].bytes);

  for (gsize i = 0; i < readings->len; i++)
    {
      int slice = (int) position_of (slicing, readings->at[i].time_ns);

      self->heap[slice] = fmaxf (self->heap[slice], (float) readings->at[i].bytes / (float) peak);
      for (int between = previous + 1; previous >= 0 && between < slice; between++)
        self->heap[between] = self->heap[previous]
                              + (self->heap[slice] - self->heap[previous])
                                    * (float) (between - previous) / (float) (slice - previous);
      previous = slice;
    }
}

TksGauge
tks_activity_list_readings (const TksRun *run)
{
  const TksHeap *heap = &run->heap;
  TksGauge readings = { 0 };

  if (heap->censuses.len < 2 || heap->is_untimed)
    tks_column_borrow (&readings, &run->runtime.live_in_run);
  else
    for (gsize i = 0; i < heap->censuses.len; i++)
      tks_column_append (&readings, (TksReading){ heap->censuses.at[i].time_ns,
                                                  heap->censuses.at[i].total_bytes });
  return readings;
}

TksActivity *
tks_activity_new (const TksRun *run)
{
  TksActivity *self = g_new0 (TksActivity, 1);
  TksSpan span = tks_run_get_span (run);
  Slicing slicing = { span, TKS_ACTIVITY_SLICES / (double) (span.end_ns - span.start_ns) };
  const TksRuntime *runtime = &run->runtime;
  const TksProfile *profile = run->cost_centres->samples.len > 0
                                  ? run->cost_centres
                                  : &run->profiles[TKS_PROFILE_RECORDING];
  TksGauge readings = tks_activity_list_readings (run);

  self->has_running = tks_runtime_has_runs (runtime) || profile->samples.len > 0;
  self->has_collecting = runtime->collections.len > 0 || profile->samples.len > 0;
  add_samples (self, &slicing, profile);
  if (tks_runtime_has_runs (runtime))
    {
      memset (self->running, 0, sizeof self->running);
      add_runs (self, &slicing, runtime);
    }
  if (runtime->collections.len > 0)
    memset (self->collecting, 0, sizeof self->collecting);
  for (gsize i = 0; i < runtime->collections.len; i++)
    add_span (&slicing, self->collecting, runtime->collections.at[i].start_ns,
              runtime->collections.at[i].end_ns);

  add_heap (self, &slicing, &readings);
  tks_column_clear (&readings);
  return self;
}
