#include "analysis/heap/tks-series.h"

#include <glib/gi18n.h>

/* With a band for each of many buckets that come and go, a value for every band at every point
 * would take gigabytes. */
#define MAX_DENSE_BANDS 256

/* Under a pixel or two of a chart. */
#define THIN_SHARE 0.005

typedef struct
{
  const TksHeapStats *stats;
  TksBandOrder order;
  int direction;
} Order;

static int
compare_bands (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Order *order = user_data;
  const TksBand *bands[] = { a, b };
  TksCell keys[2];

  if (order->order == TKS_BANDS_BY_NAME)
    return order->direction
           * tks_cell_compare (TKS_TEXT (bands[0]->name), TKS_TEXT (bands[1]->name), TKS_CELL_TEXT);
  for (int i = 0; i < 2; i++)
    {
      const TksBucketStats *figures = &order->stats->buckets[bands[i]->bucket];
      keys[i].real = figures->mean_bytes;
      if (order->order == TKS_BANDS_BY_GROWTH)
        keys[i].real = figures->growth;
      if (order->order == TKS_BANDS_BY_DEVIATION)
        keys[i].real = figures->deviation;
    }
  return order->direction * tks_cell_compare (keys[1], keys[0], TKS_CELL_RATIO);
}

static void
sort_bands (TksSeries *self, Order order)
{
  g_qsort_with_data (self->bands.at, (int) self->bands.len, sizeof (TksBand), compare_bands,
                     &order);
}

/* Gives every bucket that is to be shown a band, the largest first. */
static void
list_candidates (TksSeries *self, const TksHeapStats *stats, const TksIdMap *marks)
{
  const TksHeap *heap = stats->heap;
  gboolean has_isolated = FALSE;

  for (guint32 i = 0; i < heap->buckets.len; i++)
    has_isolated |= tks_id_map_lookup (marks, i) == TKS_BAND_ISOLATED;
  for (guint32 i = 0; i < heap->buckets.len; i++)
    {
      guint32 mark = tks_id_map_lookup (marks, i);
      if (has_isolated ? mark == TKS_BAND_ISOLATED : mark != TKS_BAND_HIDDEN)
        tks_column_append (&self->bands,
                           (TksBand){ heap->buckets.at[i].name, i, mark == TKS_BAND_PINNED });
      else
        self->hides_buckets = TRUE;
    }
  sort_bands (self, (Order){ stats, TKS_BANDS_BY_PEAK, 1 });
}

static gboolean
gets_band (const TksSeries *self, const TksHeapStats *stats, const TksBandOptions *options,
           gsize rank)
{
  const TksBand *band = &self->bands.at[rank];
  gboolean is_thin = options->folds_thin && !self->hides_buckets && stats->peak != NULL
                     && (double) stats->buckets[band->bucket].peak_bytes
                            < THIN_SHARE * (double) stats->peak->total_bytes;

  return band->is_pinned || options->n_bands == 0 || (rank < options->n_bands && !is_thin);
}

/* Returns the band of each bucket, or TKS_NONE. */
static guint32 *
choose_bands (TksSeries *self, const TksHeapStats *stats, const TksBandOptions *options)
{
  gsize n_buckets = stats->heap->buckets.len;
  guint32 *bands = g_new0 (guint32, n_buckets + 1);
  gsize n_kept = 0;

  list_candidates (self, stats, &options->marks);
  for (gsize i = 0; i < n_buckets; i++)
    bands[i] = TKS_NONE;

  gsize n_candidates = self->bands.len;
  for (gsize rank = 0; rank < n_candidates; rank++)
    n_kept += gets_band (self, stats, options, rank);
  self->bands.len = 0;
  for (gsize rank = 0; rank < n_candidates; rank++)
    {
      TksBand band = self->bands.at[rank];

      bands[band.bucket] = (guint32) n_kept;
      if (gets_band (self, stats, options, rank))
        self->bands.at[self->bands.len++] = band;
    }

  sort_bands (self, (Order){ stats, options->order, options->is_reversed ? -1 : 1 });
  for (guint32 band = 0; band < n_kept; band++)
    bands[self->bands.at[band].bucket] = band;
  if (n_kept < n_candidates)
    tks_column_append (&self->bands, (TksBand){ _ ("Other"), TKS_NONE });
  return bands;
}

/* The series before this one. */
typedef struct
{
  TksCacheEntry entry;
  guint64 *values;
  TksIndexColumn buckets; /* Of its bands. */
} Earlier;

static void
clear_earlier (gpointer data)
{
  Earlier *self = data;

  g_clear_pointer (&self->values, g_atomic_rc_box_release);
  tks_column_clear (&self->buckets);
}

/* Its values serve as long as no bucket has moved in or out of "other", or of sight. */
static Earlier *
take_earlier (const TksSeries *self, const guint32 *bands)
{
  static const TksCacheEntryKind kind = { sizeof (Earlier), clear_earlier };
  gsize n_buckets = self->stats->heap->buckets.len;
  g_autofree guint8 *places = g_new (guint8, n_buckets + 1);

  for (gsize i = 0; i < n_buckets; i++)
    places[i] = bands[i] == TKS_NONE ? 0 : self->bands.at[bands[i]].bucket == i ? 1 : 2;
  return tks_cache_take (self->stats->cache, &kind, places, n_buckets);
}

static void
copy_points (TksSeries *self, const Earlier *earlier, const guint32 *bands, gsize n_points)
{
  for (gsize point = 0; point < n_points; point++)
    for (gsize i = 0; i < earlier->buckets.len; i++)
      {
        guint32 bucket = earlier->buckets.at[i];
        gsize band = bucket != TKS_NONE ? bands[bucket] : self->bands.len - 1;

        self->values[point * self->bands.len + band] =
            earlier->values[point * earlier->buckets.len + i];
      }
}

static void
fill_values (TksSeries *self, const guint32 *bands)
{
  const TksHeap *heap = self->stats->heap;
  Earlier *earlier = take_earlier (self, bands);
  TksRows fresh = tks_cache_entry_advance (
      earlier, &heap->censuses,
      ((TksRows){ self->first_census, self->first_census + self->n_points }));

  self->values = g_atomic_rc_box_alloc0 ((self->n_points * self->bands.len + 1) * sizeof (guint64));
  copy_points (self, earlier, bands, fresh.first - self->first_census);
  for (gsize i = fresh.first; i < fresh.end; i++)
    {
      const TksCensus *census = &heap->censuses.at[i];
      guint64 *values = self->values + (i - self->first_census) * self->bands.len;

      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        if (bands[heap->entry_buckets.at[entry]] != TKS_NONE)
          values[bands[heap->entry_buckets.at[entry]]] += heap->entry_bytes.at[entry];
    }

  clear_earlier (earlier);
  earlier->values = g_atomic_rc_box_acquire (self->values);
  for (gsize band = 0; band < self->bands.len; band++)
    tks_column_append (&earlier->buckets, self->bands.at[band].bucket);
  tks_cache_put_back (earlier);
  for (gsize point = 0; point < self->n_points; point++)
    for (gsize band = 0; band < self->bands.len; band++)
      self->totals[point] += tks_series_get (self, point, band);
}

/* The first pass counts each band's entries, and the second places them. */
static void
fill_entries (TksSeries *self, const guint32 *bands)
{
  const TksHeap *heap = self->stats->heap;
  gsize *starts = self->band_starts = g_new0 (gsize, self->bands.len + 2);

  for (gboolean is_placing = FALSE; is_placing <= TRUE; is_placing++)
    {
      for (gsize point = 0; point < self->n_points; point++)
        {
          const TksCensus *census = &heap->censuses.at[self->first_census + point];

          for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
            {
              gsize band = bands[heap->entry_buckets.at[entry]];

              if (band != TKS_NONE && !is_placing)
                starts[band + 2]++;
              else if (band != TKS_NONE)
                {
                  self->entries[starts[band + 1]++] =
                      (TksSeriesEntry){ point, heap->entry_bytes.at[entry] };
                  self->totals[point] += heap->entry_bytes.at[entry];
                }
            }
        }
      for (gsize band = 0; band < self->bands.len && !is_placing; band++)
        starts[band + 2] += starts[band + 1];
      if (!is_placing)
        self->entries = g_new (TksSeriesEntry, starts[self->bands.len + 1] + 1);
    }
}

/* The band of all other buckets has an entry for each of them. */
guint64
tks_series_look_up (const TksSeries *self, gsize point, gsize band)
{
  const TksSeriesEntry *entries = self->entries + self->band_starts[band];
  gsize n_entries = self->band_starts[band + 1] - self->band_starts[band];
  guint64 bytes = 0;

  for (gsize i = tks_items_count_before (entries, n_entries, sizeof *entries, point, FALSE);
       i < n_entries && entries[i].point == point; i++)
    bytes += entries[i].bytes;
  return bytes;
}

TksSeries *
tks_series_new (TksHeapStats *stats, const TksBandOptions *options)
{
  const TksHeap *heap = stats->heap;
  TksSeries *self = g_atomic_rc_box_new0 (TksSeries);
  g_autofree guint32 *bands = choose_bands (self, stats, options);

  self->stats = tks_heap_stats_ref (stats);
  self->is_untimed = heap->is_untimed;
  self->first_census = stats->censuses.first - (stats->censuses.first > 0);
  self->n_points = MIN (stats->censuses.end + 1, heap->censuses.len) - self->first_census;
  self->times = g_new (guint64, self->n_points);
  self->totals = g_new0 (guint64, self->n_points);
  (self->bands.len <= MAX_DENSE_BANDS ? fill_values : fill_entries) (self, bands);
  for (gsize point = 0; point < self->n_points; point++)
    self->times[point] = heap->is_untimed ? point + 1
                                          : heap->censuses.at[self->first_census + point].time_ns;
  return self;
}

static void
clear_series (gpointer data)
{
  TksSeries *self = data;

  tks_heap_stats_unref (self->stats);
  tks_column_clear (&self->bands);
  g_free (self->times);
  g_free (self->totals);
  g_clear_pointer (&self->values, g_atomic_rc_box_release);
  g_free (self->band_starts);
  g_free (self->entries);
}

void
tks_series_unref (TksSeries *self)
{
  g_atomic_rc_box_release_full (self, clear_series);
}

guint32
tks_series_find_band (const TksSeries *self, guint32 bucket)
{
  for (guint32 band = 0; band < self->bands.len && bucket != TKS_NONE; band++)
    if (self->bands.at[band].bucket == bucket)
      return band;
  return TKS_NONE;
}
