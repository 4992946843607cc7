#include "analysis/tks-heap-stats.h"

#include "base/tks-pipeline.h"

#include <glib/gi18n.h>

/* With fewer, a second thread costs more than it saves. */
#define MIN_SHARED_ENTRIES 100000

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

gsize
tks_heap_find_census (const TksHeap *heap, guint64 time_ns)
{
  const TksCensus *censuses = heap->censuses.at;
  gsize after = MIN (tks_column_count_before (&heap->censuses, time_ns), heap->censuses.len - 1);

  return after > 0 && censuses[after].time_ns > time_ns
                 && time_ns - censuses[after - 1].time_ns < censuses[after].time_ns - time_ns
             ? after - 1
             : after;
}

/* Sums over the censuses, of a bucket's bytes or their square times a factor. */
typedef struct
{
  double by_weight;
  double squared_by_weight;
  double by_offset; /* From the mean time. */
  double plain;
  double squared;
  guint64 least_bytes;
  guint64 peak_bytes;
  gsize n_listings;
} Sums;

/* The earlier and the later censuses are summed apart. */
typedef struct
{
  const TksHeapStats *stats;
  double mean_s;
  gsize bounds[3];
  Sums *sums[2]; /* For each bucket. */
  double spreads[2];
} Halves;

static inline void
add_sums (Sums *self, const Sums *more)
{
  self->by_weight += more->by_weight;
  self->squared_by_weight += more->squared_by_weight;
  self->by_offset += more->by_offset;
  self->plain += more->plain;
  self->squared += more->squared;
  if (more->n_listings > 0)
    self->least_bytes = self->n_listings > 0 ? MIN (self->least_bytes, more->least_bytes)
                                             : more->least_bytes;
  self->peak_bytes = MAX (self->peak_bytes, more->peak_bytes);
  self->n_listings += more->n_listings;
}

static void
conclude (TksBucketStats *bucket, const Sums *sums, gsize n_censuses, double spread)
{
  double variation = sums->squared - sums->plain * sums->plain / (double) n_censuses;

  bucket->n_listings = (guint32) sums->n_listings;
  bucket->peak_bytes = sums->peak_bytes;
  bucket->least_bytes = sums->n_listings < n_censuses ? 0 : sums->least_bytes;

  /* Rounding would give a constant a slope and a deviation. */
  gboolean changes = bucket->least_bytes < bucket->peak_bytes;
  bucket->mean_bytes = changes ? sums->by_weight : (double) bucket->peak_bytes;
  bucket->deviation =
      changes ? sqrt (MAX (sums->squared_by_weight - sums->by_weight * sums->by_weight, 0)) : 0;
  bucket->growth = spread > 0 ? changes * sums->by_offset / spread : (double) NAN;
  bucket->fit = changes && spread > 0 && variation > 0
                    ? MIN (sums->by_offset * sums->by_offset / spread / variation, 1)
                    : (double) NAN;
}

/* Every figure follows from sums of each census's bytes times factors that depend on the times
 * alone. So one pass over the entries serves, and absent buckets cost nothing. */
static void
sum_half (guint half, gpointer data)
{
  Halves *halves = data;
  const TksHeapStats *self = halves->stats;
  const TksHeap *heap = &self->run->heap;
  const TksCensus *first = &heap->censuses.at[self->censuses.first];
  const TksCensus *last = &heap->censuses.at[self->censuses.end - 1];
  Sums *sums = halves->sums[half] = g_new0 (Sums, heap->buckets.len + 1);

  for (gsize i = halves->bounds[half]; i < halves->bounds[half + 1]; i++)
    {
      const TksCensus *census = &heap->censuses.at[i];
      double around_s = seconds_between (census > first ? census - 1 : census,
                                         census < last ? census + 1 : census);
      double weight = self->span_s > 0 ? around_s / 2 / self->span_s
                                       : 1 / (double) (last - first + 1);
      double offset_s = self->span_s > 0 ? seconds_between (first, census) - halves->mean_s : 0;

      halves->spreads[half] += offset_s * offset_s;
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        {
          guint64 bytes = heap->entry_bytes.at[entry];
          double size = (double) bytes;

          add_sums (&sums[heap->entry_buckets.at[entry]],
                    &(Sums){ weight * size, weight * size * size, offset_s * size, size,
                             size * size, bytes, bytes, 1 });
        }
    }
}

static void
add_censuses (TksHeapStats *self)
{
  const TksHeap *heap = &self->run->heap;
  const TksCensus *first = &heap->censuses.at[self->censuses.first];
  const TksCensus *last = &heap->censuses.at[self->censuses.end - 1];
  gsize n_censuses = self->censuses.end - self->censuses.first;
  Halves halves = { self, .bounds = { self->censuses.first, self->censuses.first + n_censuses / 2,
                                      self->censuses.end } };

  self->peak = first;
  self->span_s = heap->is_untimed ? 0 : seconds_between (first, last);
  for (const TksCensus *census = first; census <= last; census++)
    {
      halves.mean_s += seconds_between (first, census) / (double) n_censuses;
      if (census->total_bytes > self->peak->total_bytes)
        self->peak = census;
    }
  if (last->end_entry > first->first_entry + MIN_SHARED_ENTRIES)
    tks_run_both (sum_half, &halves);
  else
    for (guint half = 0; half < 2; half++)
      sum_half (half, &halves);

  for (gsize entry = self->peak->first_entry; entry < self->peak->end_entry; entry++)
    self->buckets[heap->entry_buckets.at[entry]].at_peak_bytes = heap->entry_bytes.at[entry];
  for (gsize i = 0; i < heap->buckets.len; i++)
    {
      add_sums (&halves.sums[0][i], &halves.sums[1][i]);
      conclude (&self->buckets[i], &halves.sums[0][i], n_censuses,
                halves.spreads[0] + halves.spreads[1]);
      self->n_listed += self->buckets[i].n_listings > 0;
    }
  g_free (halves.sums[0]);
  g_free (halves.sums[1]);
}

TksHeapStats *
tks_heap_stats_new (TksRun *run, TksSpan range)
{
  TksHeapStats *self = g_atomic_rc_box_new0 (TksHeapStats);

  self->run = g_object_ref (run);
  self->censuses = tks_heap_censuses_within (&run->heap, range);
  self->buckets = g_new0 (TksBucketStats, run->heap.buckets.len + 1);
  if (self->censuses.end > self->censuses.first)
    add_censuses (self);
  return self;
}

TksHeapStats *
tks_heap_stats_ref (TksHeapStats *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_stats (gpointer data)
{
  TksHeapStats *self = data;

  g_object_unref (self->run);
  g_free (self->buckets);
}

void
tks_heap_stats_unref (TksHeapStats *self)
{
  g_atomic_rc_box_release_full (self, clear_stats);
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
