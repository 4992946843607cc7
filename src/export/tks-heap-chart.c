#include "export/tks-writers.h"

/* Leaves a little room above the higher of two charts. */
#define HEADROOM 1.05

/* Takes over @stats. */
static void
init_chart (TksHeapChart *self, const TksExport *export, const TksRun *run, TksHeapStats *stats,
            TksSpan range, TksBandColours *colours)
{
  *self = (TksHeapChart){ stats, tks_series_new (stats, &export->bands),
                          tks_markers_filter (run, &export->marker_filter) };
  self->colours = tks_band_colours_assign (colours, self->series);
  self->content =
      (TksAreaContent){ self->series,       self->colours,
                        &self->markers,     tks_span_clamp (range, tks_run_get_span (run)),
                        export->chart_kind, .fixed_top_bytes = export->fixed_top_bytes };
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    if (export->shows_gauge[kind] || run->heap.censuses.len == 0)
      self->content.gauges[kind] = tks_runtime_get_drawn_gauge (&run->runtime, kind);
}

guint
tks_heap_charts_init (TksHeapChart charts[TKS_N_SIDES], const TksExport *export,
                      const TksComparison *comparison)
{
  TksBandColours *colours = tks_band_colours_new ();
  guint n_charts = comparison != NULL ? TKS_N_SIDES : 1;
  guint64 peak_bytes = 0;

  if (comparison == NULL)
    {
      g_autoptr (TksRun) regrouped = tks_run_regroup (export->run, export->regrouping,
                                                      export->modules);
      init_chart (charts, export, export->run, tks_heap_stats_new (regrouped, export->query.range),
                  export->query.range, colours);
    }
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES && comparison != NULL; side++)
    {
      TksHeapStats *stats = tks_heap_stats_ref (comparison->heap.stats[side]);

      init_chart (&charts[side], export, export->pairing->runs[side], stats,
                  side == TKS_BEFORE ? export->query.range : export->after_range, colours);
      peak_bytes = MAX (peak_bytes, stats->peak != NULL ? stats->peak->total_bytes : 0);
    }
  for (guint i = 0; i < n_charts && export->fixed_top_bytes == 0; i++)
    charts[i].content.fixed_top_bytes = HEADROOM * (double) peak_bytes;
  tks_band_colours_free (colours);
  return n_charts;
}

void
tks_heap_chart_clear (TksHeapChart *self)
{
  tks_heap_stats_unref (self->stats);
  tks_series_unref (self->series);
  tks_column_clear (&self->markers);
  g_free (self->colours);
}
