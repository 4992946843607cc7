#include "analysis/tks-activity.h"

#include "analysis/tks-cell.h"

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

          tks_track_reader_total (&reader,
                                  slicing->span.start_ns
                                      + tks_round_amount ((slice + 1) / slicing->slices_per_ns),
                                  totals);
          self->running[slice] += (float) ((double) (totals[0] - before_ns) * slicing->slices_per_ns
                                           / (double) runtime->caps.len);
        }
    }
}

/* Each slice takes the share of the samples in it, or keeps that of the slice before. */
static void
add_samples (float *slices, const Slicing *slicing, const TksProfile *profile, gboolean of_runtime)
{
  gsize sample = 0;

  for (int slice = 0; slice < TKS_ACTIVITY_SLICES && sample < profile->samples.len; slice++)
    {
      guint n_samples = 0;
      guint n_counted = 0;

      for (; sample < profile->samples.len
             && position_of (slicing, profile->samples.at[sample].time_ns) < slice + 1;
           sample++, n_samples++)
        {
          guint32 frame = profile->stacks.nodes.at[profile->samples.at[sample].node].frame;
          TksFrameKind kind = profile->frames.at[frame].kind;
          n_counted += kind != TKS_FRAME_IDLE && (kind == TKS_FRAME_RUNTIME) == of_runtime;
        }
      if (n_samples > 0)
        slices[slice] = (float) n_counted / (float) n_samples;
      else if (slice > 0)
        slices[slice] = slices[slice - 1];
    }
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
  self->peak_bytes = peak;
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

TksActivity *
tks_activity_new (const TksRun *run)
{
  TksActivity *self = g_new0 (TksActivity, 1);
  TksSpan span = tks_run_get_span (run);
  Slicing slicing = { span, TKS_ACTIVITY_SLICES / (double) (span.end_ns - span.start_ns) };
  const TksRuntime *runtime = &run->runtime;
  TksGauge censuses = { 0 };

  if (tks_runtime_has_runs (runtime))
    add_runs (self, &slicing, runtime);
  else
    add_samples (self->running, &slicing, &run->cost_centres, FALSE);
  if (runtime->collections.len == 0)
    add_samples (self->collecting, &slicing, &run->cost_centres, TRUE);
  for (gsize i = 0; i < runtime->collections.len; i++)
    add_span (&slicing, self->collecting, runtime->collections.at[i].start_ns,
              runtime->collections.at[i].end_ns);

  for (gsize i = 0; i < run->heap.censuses.len && !run->heap.is_untimed; i++)
    tks_column_append (&censuses, (TksReading){ run->heap.censuses.at[i].time_ns,
                                                run->heap.censuses.at[i].total_bytes });
  add_heap (self, &slicing, censuses.len > 1 ? &censuses : &runtime->live);
  tks_column_clear (&censuses);
  return self;
}
