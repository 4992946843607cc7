/* Bytes over time in a few bands: what a stacked chart shows. Reference-counted, never changed. */
#pragma once

#include "analysis/tks-heap-stats.h"

typedef struct
{
  const char *name;
  guint32 bucket; /* TKS_NONE for the band of all other buckets. */
} TksBand;

typedef struct
{
  TksRun *run;
  TKS_COLUMN (TksBand) bands; /* The largest first, and "other" last if there are others. */
  gsize n_points;
  guint64 *times; /* In nanoseconds; or each census's number from 1, if @is_untimed. */
  guint64 *totals;
  guint64 *values; /* For each point, those of all bands. */
  gsize first_census;
  gboolean is_untimed;
} TksSeries;

/* Keeps the @n_bands buckets with the largest area under their curve. The points are the censuses
 * of @stats and one more on each side, so that lines run to the edges of the range. */
TksSeries *tks_series_new (const TksHeapStats *stats, guint n_bands);
TksSeries *tks_series_ref (TksSeries *self);
void tks_series_unref (TksSeries *self);

static inline guint64
tks_series_get (const TksSeries *self, gsize point, gsize band)
{
  return self->values[point * self->bands.len + band];
}

/* The band that shows @bucket by itself, or TKS_NONE. */
guint32 tks_series_find_band (const TksSeries *self, guint32 bucket);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksSeries, tks_series_unref)
