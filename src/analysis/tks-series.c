#include "analysis/tks-series.h"

#include <glib/gi18n.h>

static int
compare_areas (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const TksBucketStats *buckets = user_data;

  return TKS_COMPARE (buckets[*(const guint32 *) b].mean_bytes,
                      buckets[*(const guint32 *) a].mean_bytes);
}

/* Returns the band of each bucket. */
static guint32 *
choose_bands (TksSeries *self, const TksHeapStats *stats, guint n_bands)
{
  const TksHeap *heap = &stats->run->heap;
  g_autofree guint32 *ranking = g_new (guint32, heap->buckets.len + 1);
  guint32 *bands = g_new (guint32, heap->buckets.len + 1);

  for (guint32 i = 0; i < heap->buckets.len; i++)
    ranking[i] = i;
  g_qsort_with_data (ranking, (int) heap->buckets.len, sizeof *ranking, compare_areas,
                     stats->buckets);

  for (gsize rank = 0; rank < heap->buckets.len; rank++)
    {
      guint32 bucket = ranking[rank];
      bands[bucket] = (guint32) self->bands.len;
      if (rank < n_bands)
        tks_column_append (&self->bands, (TksBand){ heap->buckets.at[bucket].name, bucket });
    }
  if (heap->buckets.len > n_bands)
    tks_column_append (&self->bands, (TksBand){ _ ("Other"), TKS_NONE });
  return bands;
}

TksSeries *
tks_series_new (const TksHeapStats *stats, guint n_bands)
{
  const TksHeap *heap = &stats->run->heap;
  TksSeries *self = g_atomic_rc_box_new0 (TksSeries);
  g_autofree guint32 *bands = choose_bands (self, stats, n_bands);

  self->run = g_object_ref (stats->run);
  self->is_untimed = heap->is_untimed;
  self->first_census = stats->censuses.first - (stats->censuses.first > 0);
  self->n_points = MIN (stats->censuses.end + 1, heap->censuses.len) - self->first_census;
  self->times = g_new (guint64, self->n_points);
  self->totals = g_new (guint64, self->n_points);
  self->values = g_new0 (guint64, self->n_points * self->bands.len);

  for (gsize point = 0; point < self->n_points; point++)
    {
      const TksCensus *census = &heap->censuses.at[self->first_census + point];

      self->times[point] = heap->is_untimed ? point + 1 : census->time_ns;
      self->totals[point] = census->total_bytes;
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        self->values[point * self->bands.len + bands[heap->entry_buckets.at[entry]]] +=
            heap->entry_bytes.at[entry];
    }
  return self;
}

TksSeries *
tks_series_ref (TksSeries *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_series (gpointer data)
{
  TksSeries *self = data;

  g_object_unref (self->run);
  tks_column_clear (&self->bands);
  g_free (self->times);
  g_free (self->totals);
  g_free (self->values);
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
