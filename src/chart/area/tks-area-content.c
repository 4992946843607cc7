#include "chart/area/tks-area-layout.h"

/* Leaves a little room above the higher of two charts. */
#define HEADROOM 1.05

TksAreaContent
tks_area_content_of (const TksHeapAnalysis *analysis)
{
  const TksHeapOptions *options = analysis->options;
  const TksRun *run = analysis->run;
  TksAreaContent content = {
    analysis->series,   NULL,
    &analysis->markers, tks_span_clamp (analysis->range, tks_run_get_span (run)),
    options->chart,     .fixed_top_bytes = (double) options->top_bytes
  };
  gboolean is_empty = run->heap.censuses.len == 0;

  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    is_empty &= !options->shows_gauge[kind];
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    if (is_empty || options->shows_memory || options->shows_gauge[kind])
      content.gauges[kind] = tks_runtime_get_drawn_gauge (&run->runtime, kind);
  return content;
}

static double
get_peak (const TksAreaContent *content)
{
  const TksCensus *peak = content->series->stats->peak;

  return peak != NULL ? (double) peak->total_bytes : 0;
}

void
tks_area_contents_share_top (TksAreaContent *a, TksAreaContent *b)
{
  if (a->fixed_top_bytes == 0)
    a->fixed_top_bytes = b->fixed_top_bytes = HEADROOM * MAX (get_peak (a), get_peak (b));
}
