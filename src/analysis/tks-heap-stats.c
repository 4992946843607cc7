#include "analysis/tks-heap-stats.h"

#include <glib/gi18n.h>

TksRows
tks_heap_censuses_within (const TksHeap *heap, TksSpan range)
{
  return heap->is_untimed ? (TksRows){ 0, heap->censuses.len }
                          : tks_rows_within (&heap->censuses, range);
}

static double
seconds_between (const TksCensus *earlier, const TksCensus *later)
{
  return (double) (later->time_ns - earlier->time_ns) / 1e9;
}

/* The mean and the slope are both sums of each census's bytes times a factor that depends on the
 * times alone. So one pass over the entries serves, and absent buckets cost nothing. */
static void
add_censuses (TksHeapStats *self)
{
  const TksHeap *heap = &self->run->heap;
  const TksCensus *first = &heap->censuses.at[self->censuses.first];
  const TksCensus *last = &heap->censuses.at[self->censuses.end - 1];
  double n_censuses = (double) (last - first + 1);
  double span_s = heap->is_untimed ? 0 : seconds_between (first, last);
  double mean_s = 0;
  double spread = 0;

  self->peak = first;
  for (const TksCensus *census = first; census <= last; census++)
    mean_s += seconds_between (first, census) / n_censuses;
  for (const TksCensus *census = first; census <= last; census++)
    spread += pow (seconds_between (first, census) - mean_s, 2);

  for (const TksCensus *census = first; census <= last; census++)
    {
      double around_s = seconds_between (census > first ? census - 1 : census,
                                         census < last ? census + 1 : census);
      double mean_factor = span_s > 0 ? around_s / 2 / span_s : 1 / n_censuses;
      double slope_factor = span_s > 0 ? (seconds_between (first, census) - mean_s) / spread
                                       : (double) NAN;

      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        {
          TksBucketStats *bucket = &self->buckets[heap->entry_buckets.at[entry]];
          guint64 bytes = heap->entry_bytes.at[entry];

          self->n_listed += !bucket->is_listed;
          bucket->is_listed = TRUE;
          bucket->peak_bytes = MAX (bucket->peak_bytes, bytes);
          bucket->mean_bytes += mean_factor * (double) bytes;
          bucket->growth += slope_factor * (double) bytes;
        }
      if (census->total_bytes > self->peak->total_bytes)
        self->peak = census;
    }
  for (gsize entry = self->peak->first_entry; entry < self->peak->end_entry; entry++)
    self->buckets[heap->entry_buckets.at[entry]].at_peak_bytes = heap->entry_bytes.at[entry];
}

TksHeapStats *
tks_heap_stats_new (TksRun *run, TksSpan range)
{
  TksHeapStats *self = g_new0 (TksHeapStats, 1);

  self->run = g_object_ref (run);
  self->censuses = tks_heap_censuses_within (&run->heap, range);
  self->buckets = g_new0 (TksBucketStats, run->heap.buckets.len + 1);
  if (self->censuses.end > self->censuses.first)
    add_censuses (self);
  return self;
}

void
tks_heap_stats_free (TksHeapStats *self)
{
  g_object_unref (self->run);
  g_free (self->buckets);
  g_free (self);
}

void
tks_heap_stats_report (const TksHeapStats *self, TksReport *report)
{
  const TksHeap *heap = &self->run->heap;
  gboolean has_peak_time = self->peak != NULL && !heap->is_untimed;
  g_autofree char *breakdown = tks_heap_dup_breakdown_title (heap);

  tks_report_add (report, "breakdown", NULL, TKS_CELL_TEXT,
                  TKS_TEXT (tks_breakdown_get_flag (heap->breakdown)));
  tks_report_add (report, NULL, _ ("Broken down by"), TKS_CELL_TEXT, TKS_TEXT (breakdown));
  tks_report_add (report, "censuses", _ ("Censuses"), TKS_CELL_COUNT,
                  TKS_AMOUNT (self->censuses.end - self->censuses.first));
  tks_report_add (report, "period_ns", _ ("Census interval"), TKS_CELL_DURATION,
                  tks_cell_unless_zero (heap->period_ns));
  tks_report_note (report, _ ("As asked for. Its timer stops during GC"));
  tks_report_add (report, "buckets", _ ("Buckets"), TKS_CELL_COUNT, TKS_AMOUNT (self->n_listed));
  tks_report_add (report, "peak_bytes", _ ("Peak"), TKS_CELL_BYTES,
                  TKS_AMOUNT (self->peak != NULL ? self->peak->total_bytes : TKS_UNKNOWN));
  tks_report_add (report, "peak_time_ns", _ ("Peak at"), TKS_CELL_INSTANT,
                  TKS_AMOUNT (has_peak_time ? self->peak->time_ns : TKS_UNKNOWN));
}

TksTable *
tks_heap_table_new (const TksHeapStats *stats)
{
  const TksHeap *heap = &stats->run->heap;
  gboolean has_source = heap->breakdown == TKS_BREAKDOWN_COST_CENTRE || heap->info_tables.len > 0;
  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    { "peak_bytes", _ ("Peak"), TKS_CELL_BYTES },
    { "at_peak_bytes", _ ("At Heap Peak"), TKS_CELL_BYTES },
    { "mean_bytes", _ ("Mean"), TKS_CELL_BYTES },
    { "growth_bytes_per_s", _ ("Growth"), TKS_CELL_GROWTH },
    { "module", has_source ? _ ("Module") : NULL, TKS_CELL_TEXT },
    { "location", has_source ? _ ("Location") : NULL, TKS_CELL_TEXT },
    { "label", NULL, TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (stats->run, columns, G_N_ELEMENTS (columns));

  for (guint32 i = 0; i < heap->buckets.len; i++)
    {
      const TksBucket *bucket = &heap->buckets.at[i];
      const TksBucketStats *figures = &stats->buckets[i];

      if (figures->is_listed)
        tks_table_add_row (table, i,
                           (TksCell[]){
                               TKS_TEXT (bucket->name),
                               TKS_AMOUNT (figures->peak_bytes),
                               TKS_AMOUNT (figures->at_peak_bytes),
                               TKS_AMOUNT (tks_round_amount (figures->mean_bytes)),
                               TKS_REAL (figures->growth),
                               TKS_TEXT (bucket->module),
                               TKS_TEXT (bucket->location),
                               TKS_TEXT (bucket->label),
                           });
    }
  tks_table_set_order (table, "peak_bytes");
  return table;
}
