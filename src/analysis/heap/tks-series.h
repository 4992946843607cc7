/* Bytes over time in a few bands: what a heap chart shows. Reference-counted, never changed. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

typedef enum
{
  TKS_CHART_STACKED,
  TKS_CHART_NORMALISED, /* Stacked, as shares of each census. */
  TKS_CHART_STREAM,     /* Stacked around a middle line. */
  TKS_CHART_LINES,
  TKS_CHART_SHAPES, /* Lines, each as a share of its own peak. */
} TksChartKind;

/* The order of a table of buckets. In a chart the first four, and the fit, all mean by area. */
typedef enum
{
  TKS_BANDS_BY_PEAK,
  TKS_BANDS_BY_AT_PEAK,
  TKS_BANDS_BY_MEAN,
  TKS_BANDS_BY_INTEGRATED,
  TKS_BANDS_BY_DEVIATION,
  TKS_BANDS_BY_GROWTH,
  TKS_BANDS_BY_FIT,
  TKS_BANDS_BY_NAME, /* Numbers, such as eras, by their value. */
} TksBandOrder;

typedef enum
{
  TKS_BAND_PLAIN,
  TKS_BAND_PINNED,   /* Has a band, however small it is. */
  TKS_BAND_HIDDEN,   /* Is in no band, not even "other". */
  TKS_BAND_ISOLATED, /* If any bucket is, all others are hidden. */
} TksBandMark;

/* The buckets with the largest area get bands, whatever order these are then put in. */
typedef struct
{
  guint n_bands; /* 0 is all. */
  TksBandOrder order;
  gboolean is_reversed;
  gboolean folds_thin; /* Into "other". */
  TksIdMap marks;      /* A TksBandMark by bucket. */
} TksBandOptions;

#define TKS_DEFAULT_BANDS 15

typedef struct
{
  const char *name;
  guint32 bucket; /* TKS_NONE for the band of all other buckets. */
  gboolean is_pinned;
} TksBand;

typedef struct
{
  guint64 point;
  guint64 bytes;
} TksSeriesEntry;

typedef struct
{
  TksHeapStats *stats;
  TKS_COLUMN (TksBand) bands; /* From the top of a stack down, and so "other" last. */
  gsize n_points;
  guint64 *times; /* In nanoseconds; or each census's number from 1, if @is_untimed. */
  guint64 *totals;
  guint64 *values;    /* For each point, those of all bands. NULL if nearly all would be 0: */
  gsize *band_starts; /* then each band has its stretch of these, by point. */
  TksSeriesEntry *entries;
  gsize first_census;
  gboolean is_untimed;
  gboolean hides_buckets; /* Then the totals are not those of the heap. */
} TksSeries;

/* The points are the censuses of @stats and one more on each side, so that lines run to the edges
 * of the range. */
TksSeries *tks_series_new (TksHeapStats *stats, const TksBandOptions *options);
void tks_series_unref (TksSeries *self);

guint64 tks_series_look_up (const TksSeries *self, gsize point, gsize band);

static inline guint64
tks_series_get (const TksSeries *self, gsize point, gsize band)
{
  return G_LIKELY (self->values != NULL) ? self->values[point * self->bands.len + band]
                                         : tks_series_look_up (self, point, band);
}

/* The band that shows @bucket by itself, or TKS_NONE. */
guint32 tks_series_find_band (const TksSeries *self, guint32 bucket);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksSeries, tks_series_unref)
