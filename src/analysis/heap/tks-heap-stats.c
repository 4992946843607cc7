#include "analysis/heap/tks-heap-stats.h"

#include "base/tks-pipeline.h"

#include <glib/gi18n.h>

/* With fewer, a second thread costs more than it saves. */
#define MIN_SHARED_ENTRIES 100000

/* A throttled result is redone when the range has grown by one part in so many: a point of a
 * sparkline. */
#define THROTTLE_GROWTH_PARTS 39

/* With fewer, it costs too little to be put off. */
#define MIN_DEFERRING_ENTRIES 100000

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
  double by_duration; /* Half the time from the census before to the one after. */
  double squared_by_duration;
  double by_time; /* Since the first census. */
  double plain;
  double squared;
  guint64 least_bytes;
  guint64 peak_bytes;
  gsize n_listings;
} Sums;

/* Without the last census, whose duration the next one changes. */
typedef struct
{
  TksCacheEntry entry;
  TKS_COLUMN (Sums) by_bucket;
} Totals;

/* The earlier and the later censuses are summed apart. */
typedef struct
{
  const TksHeapStats *stats;
  TksRows censuses[2];
  Sums *sums[2];
} Halves;

static void
clear_totals (gpointer data)
{
  tks_column_clear (&((Totals *) data)->by_bucket);
}

static inline void
add_sums (Sums *self, const Sums *more)
{
  self->by_duration += more->by_duration;
  self->squared_by_duration += more->squared_by_duration;
  self->by_time += more->by_time;
  self->plain += more->plain;
  self->squared += more->squared;
  if (more->n_listings > 0)
    self->least_bytes = self->n_listings > 0 ? MIN (self->least_bytes, more->least_bytes)
                                             : more->least_bytes;
  self->peak_bytes = MAX (self->peak_bytes, more->peak_bytes);
  self->n_listings += more->n_listings;
}

/* How the censuses lie in time. */
typedef struct
{
  double count;
  double span_s;
  double mean_s;
  double spread; /* The sum of the squared offsets from the mean. */
} Timing;

static void
conclude (TksBucketStats *bucket, const Sums *sums, const Timing *timing)
{
  gboolean has_span = timing->span_s > 0;
  double mean = has_span ? sums->by_duration / timing->span_s : sums->plain / timing->count;
  double mean_square = has_span ? sums->squared_by_duration / timing->span_s
                                : sums->squared / timing->count;
  double variation = sums->squared - sums->plain * sums->plain / timing->count;
  double covariation = sums->by_time - timing->mean_s * sums->plain;

  bucket->n_listings = (guint32) sums->n_listings;
  bucket->peak_bytes = sums->peak_bytes;
  bucket->least_bytes = (double) sums->n_listings < timing->count ? 0 : sums->least_bytes;

  /* Rounding would give a constant a slope and a deviation. */
  gboolean changes = bucket->least_bytes < bucket->peak_bytes;
  bucket->mean_bytes = changes ? mean : (double) bucket->peak_bytes;
  bucket->deviation = changes ? sqrt (MAX (mean_square - mean * mean, 0)) : 0;
  bucket->growth = !has_span ? (double) NAN : changes ? covariation / timing->spread : 0;
  bucket->fit = changes && has_span && variation > 0
                    ? MIN (covariation * covariation / timing->spread / variation, 1)
                    : (double) NAN;
}

/* Every figure follows from sums of each census's bytes times factors that depend on the times
 * alone. So one pass over the entries serves, and absent buckets cost nothing. */
static void
sum_censuses (const TksHeapStats *self, TksRows censuses, Sums *sums)
{
  const TksHeap *heap = self->heap;
  const TksCensus *first = &heap->censuses.at[self->censuses.first];
  const TksCensus *last = &heap->censuses.at[self->censuses.end - 1];

  for (gsize i = censuses.first; i < censuses.end; i++)
    {
      const TksCensus *census = &heap->censuses.at[i];
      double duration_s = seconds_between (census > first ? census - 1 : census,
                                           census < last ? census + 1 : census)
                          / 2;
      double time_s = seconds_between (first, census);

      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        {
          guint64 bytes = heap->entry_bytes.at[entry];
          double size = (double) bytes;

          add_sums (&sums[heap->entry_buckets.at[entry]],
                    &(Sums){ duration_s * size, duration_s * size * size, time_s * size, size,
                             size * size, bytes, bytes, 1 });
        }
    }
}

static void
sum_half (guint half, gpointer data)
{
  const Halves *halves = data;
  sum_censuses (halves->stats, halves->censuses[half], halves->sums[half]);
}

/* Returns the sums of each bucket. */
static Sums *
sum_range (const TksHeapStats *self)
{
  static const TksCacheEntryKind kind = { sizeof (Totals), clear_totals };
  const TksHeap *heap = self->heap;
  Totals *totals = tks_cache_take (self->cache, &kind, NULL, 0);
  TksRows fresh = tks_cache_entry_advance (totals, &heap->censuses, self->censuses);
  gsize first = fresh.first - (fresh.first > self->censuses.first);
  gsize last = fresh.end - 1;
  gsize middle = first + (last - first) / 2;
  Sums *sums = g_new0 (Sums, heap->buckets.len + 1);

  tks_column_pad (&totals->by_bucket, heap->buckets.len + 1, (Sums){ 0 });

  Halves halves = { self, { { first, middle }, { middle, last } }, { totals->by_bucket.at, sums } };
  if (heap->censuses.at[last].first_entry
      > heap->censuses.at[first].first_entry + MIN_SHARED_ENTRIES)
    tks_run_both (sum_half, &halves);
  else
    for (guint half = 0; half < 2; half++)
      sum_half (half, &halves);
  for (gsize i = 0; i < heap->buckets.len; i++)
    {
      add_sums (&totals->by_bucket.at[i], &sums[i]);
      sums[i] = totals->by_bucket.at[i];
    }
  tks_cache_put_back (totals);
  sum_censuses (self, (TksRows){ last, last + 1 }, sums);
  return sums;
}

static void
add_censuses (TksHeapStats *self)
{
  const TksHeap *heap = self->heap;
  const TksCensus *first = &heap->censuses.at[self->censuses.first];
  const TksCensus *last = &heap->censuses.at[self->censuses.end - 1];
  Timing timing = { (double) (last - first + 1),
                    heap->is_untimed ? 0 : seconds_between (first, last) };
  g_autofree Sums *sums = sum_range (self);

  self->peak = first;
  self->span_s = timing.span_s;
  for (const TksCensus *census = first; census <= last; census++)
    {
      timing.mean_s += seconds_between (first, census) / timing.count;
      if (census->total_bytes > self->peak->total_bytes)
        self->peak = census;
    }
  for (const TksCensus *census = first; census <= last; census++)
    timing.spread += pow (seconds_between (first, census) - timing.mean_s, 2);

  for (gsize entry = self->peak->first_entry; entry < self->peak->end_entry; entry++)
    self->buckets[heap->entry_buckets.at[entry]].at_peak_bytes = heap->entry_bytes.at[entry];
  for (gsize i = 0; i < heap->buckets.len; i++)
    {
      conclude (&self->buckets[i], &sums[i], &timing);
      self->n_listed += self->buckets[i].n_listings > 0;
    }
}

typedef struct
{
  TksThrottled throttled;
  TksLeak leak;
} Verdict;

/* Over the whole range, a leak that is freed would seem to shrink. */
static void
find_leak (TksHeapStats *self)
{
  static const TksCacheEntryKind kind = { sizeof (Verdict) };
  Verdict *verdict = tks_heap_stats_take_throttled (self, &kind);

  if (verdict->throttled.is_due)
    verdict->leak = tks_leak_find (self->heap, &self->run->runtime.live, self->censuses);
  self->leak = verdict->leak;
  tks_cache_put_back (verdict);
  for (gsize i = 0; i < self->leak.n_suspects; i++)
    {
      const TksSuspect *suspect = &self->leak.suspects[i];

      self->buckets[suspect->bucket].growth = suspect->growth;
      self->buckets[suspect->bucket].fit = suspect->fit;
    }
}

TksHeapStats *
tks_heap_stats_new (TksRun *run, TksGroups *groups, TksSpan range)
{
  TksHeapStats *self = g_atomic_rc_box_new0 (TksHeapStats);

  self->run = run;
  self->owner = g_object_ref (groups != NULL ? G_OBJECT (groups) : G_OBJECT (run));
  self->heap = groups != NULL ? &groups->heap : &run->heap;
  self->cache = groups != NULL ? groups->cache : run->cache;
  self->censuses = tks_heap_censuses_within (self->heap, range);
  self->buckets = g_new0 (TksBucketStats, self->heap->buckets.len + 1);
  if (self->censuses.end > self->censuses.first)
    add_censuses (self);
  find_leak (self);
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

  g_object_unref (self->owner);
  g_free (self->buckets);
}

void
tks_heap_stats_unref (TksHeapStats *self)
{
  g_atomic_rc_box_release_full (self, clear_stats);
}

gpointer
tks_heap_stats_take_throttled (const TksHeapStats *self, const TksCacheEntryKind *kind)
{
  const TksHeap *heap = self->heap;
  TksThrottled *throttled = tks_cache_take (self->cache, kind, NULL, 0);
  TksRows fresh = tks_cache_entry_advance (throttled, &heap->censuses, self->censuses);
  gboolean tracks_newest = self->censuses.end == heap->censuses.len;

  for (gsize i = fresh.first; i < fresh.end; i++)
    throttled->n_later_entries += heap->censuses.at[i].end_entry - heap->censuses.at[i].first_entry;
  throttled->is_due =
      tracks_newest && throttled->n_entries >= MIN_DEFERRING_ENTRIES
          ? throttled->n_later_entries * THROTTLE_GROWTH_PARTS > throttled->n_entries
          : fresh.end > fresh.first || throttled->n_later_entries > 0 || throttled->n_entries == 0;
  if (throttled->is_due)
    {
      throttled->n_entries += throttled->n_later_entries;
      throttled->n_later_entries = 0;
    }
  return throttled;
}

void
tks_heap_stats_report (const TksHeapStats *self, TksReport *report)
{
  const TksHeap *heap = self->heap;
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
  if (self->run->runtime.live.len > 0 && tks_program_is_profiled (&self->run->program))
    tks_report_note (report, _ ("Below the residency by the profiling header of each object"));
  tks_report_add (report, "peak_time_ns", _ ("Peak at"), TKS_CELL_INSTANT,
                  TKS_AMOUNT (has_peak_time ? self->peak->time_ns : TKS_UNKNOWN));
}
