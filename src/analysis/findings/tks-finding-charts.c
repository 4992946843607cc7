/* The small chart on a finding's card. Each fills in points from 0 to 1, and leaves gaps as NAN. */
#include "analysis/findings/tks-inquiry.h"

#include <math.h>

static TksSpan
get_slice (const TksInquiry *self, int point)
{
  double step_ns = (double) (self->range.end_ns - self->range.start_ns) / TKS_SPARKLINE_POINTS;

  return (TksSpan){ self->range.start_ns + (guint64) (step_ns * point),
                    self->range.start_ns + (guint64) (step_ns * (point + 1)) };
}

static void
raise_point (const TksInquiry *self, double *values, guint64 time_ns, guint64 value)
{
  double share = tks_share_of (time_ns - MIN (time_ns, self->range.start_ns),
                               MAX (self->range.end_ns - self->range.start_ns, 1));
  int point = (int) MIN (share * TKS_SPARKLINE_POINTS, TKS_SPARKLINE_POINTS - 1);

  values[point] = fmax (values[point], (double) value);
}

static void
scale_to_peak (double *values)
{
  double peak = 1;

  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    peak = fmax (peak, values[point]);
  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    values[point] /= peak;
}

void
tks_chart_band (const TksInquiry *self, const TksFinding *finding, double *values)
{
  const TksHeap *heap = self->stats->heap;
  TksRows rows = self->stats->censuses;

  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    {
      gsize census = rows.first
                     + (rows.end - rows.first - 1) * (gsize) point / (TKS_SPARKLINE_POINTS - 1);

      if (!heap->is_untimed)
        raise_point (self, values, heap->censuses.at[census].time_ns,
                     tks_census_get_bytes (heap, &heap->censuses.at[census], finding->subject));
    }
  scale_to_peak (values);
}

static void
chart_gauge (const TksInquiry *self, const TksGauge *gauge, double *values)
{
  TksRows rows = tks_rows_within (gauge, self->range);

  for (gsize i = rows.first; i < rows.end; i++)
    raise_point (self, values, gauge->at[i].time_ns, gauge->at[i].bytes);
  scale_to_peak (values);
}

void
tks_chart_live_data (const TksInquiry *self, const TksFinding *finding, double *values)
{
  chart_gauge (self, &self->run->runtime.live_in_run, values);
}

void
tks_chart_heap_size (const TksInquiry *self, const TksFinding *finding, double *values)
{
  chart_gauge (self, &self->run->runtime.heap_size, values);
}

void
tks_chart_pauses (const TksInquiry *self, const TksFinding *finding, double *values)
{
  const TksCollection *collections = self->run->runtime.collections.at;
  TksRows rows = tks_inquiry_list_collections (self);

  memset (values, 0, TKS_SPARKLINE_POINTS * sizeof *values);
  for (gsize i = rows.first; i < rows.end; i++)
    raise_point (self, values, collections[i].start_ns,
                 collections[i].end_ns - collections[i].requested_ns);
  scale_to_peak (values);
}

void
tks_chart_gc_share (const TksInquiry *self, const TksFinding *finding, double *values)
{
  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    {
      TksSpan slice = get_slice (self, point);

      values[point] = tks_share_of (tks_gc_figures (self->run, slice).all.elapsed_ns,
                                    slice.end_ns - slice.start_ns);
    }
}

void
tks_chart_running (const TksInquiry *self, const TksFinding *finding, double *values)
{
  const TksRuntime *runtime = &self->run->runtime;

  for (int point = 0; point < TKS_SPARKLINE_POINTS && tks_runtime_has_runs (runtime); point++)
    {
      TksSpan slice = get_slice (self, point);
      guint64 totals[TKS_MAX_STATES];

      values[point] = 0;
      for (gsize cap = 0; cap < runtime->caps.len; cap++)
        {
          tks_track_measure (&runtime->caps.at[cap].threads.runs, slice, totals);
          values[point] += tks_share_of (totals[0],
                                         (slice.end_ns - slice.start_ns) * runtime->caps.len);
        }
    }
}

TksSparkline
tks_finding_draw (const TksInquiry *self, const TksFinding *finding, TksFindingChart chart)
{
  double values[TKS_SPARKLINE_POINTS];
  TksSparkline line;

  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    values[point] = (double) NAN;
  chart (self, finding, values);
  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    line.heights[point] = isfinite (values[point])
                              ? (guint8) (CLAMP (values[point], 0, 1) * TKS_SPARKLINE_TOP)
                              : TKS_SPARKLINE_GAP;
  return line;
}
