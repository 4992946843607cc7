/* Where the parts of a heap chart go, and what lies under a point. */
#pragma once

#include "chart/tks-axis.h"
#include "chart/tks-curve.h"
#include "view/tks-heap-analysis.h"

/* What is to be shown. The layout borrows all of it. */
typedef struct
{
  const TksSeries *series; /* It may have no points. */
  const guint *colours;    /* For each band. */
  const TksMarkers *markers;
  TksSpan range;
  TksChartKind kind;
  const TksGauge *gauges[TKS_N_GAUGES]; /* NULL for those not wanted. They need an axis of bytes. */
  double fixed_top_bytes;               /* 0 fits that axis to what is shown. */
} TksAreaContent;

/* Without colours. Where there are no censuses and no gauge is chosen, it has all gauges. */
TksAreaContent tks_area_content_of (const TksHeapAnalysis *analysis);

/* Gives two charts one size axis, unless theirs is fixed. */
void tks_area_contents_share_top (TksAreaContent *a, TksAreaContent *b);

typedef struct
{
  TksAreaContent content; /* Without the gauges that cannot be shown. */
  guint n_gauges;
  TksRect marker_lane;
  TksRect plot;
  TksRect x_labels;
  TksRect y_labels;
  TksRect legend; /* The gauges, then the bands. */
  guint legend_columns;
  guint legend_rows;
  double legend_row_height;
  TksScale x;
  TksScale y;
  TksTicks x_ticks;
  TksTicks y_ticks;
  TksAmountColumn band_peaks;
  gsize peak;                   /* The point in the range with the highest total. */
  TksAmountColumn curve_values; /* Of the curve that was last asked for. */
} TksAreaLayout;

/* @self starts as zeros, and can be laid out again. */
void tks_area_layout (TksAreaLayout *self, TksCanvas *canvas, const TksAreaContent *content,
                      double width, double height);
void tks_area_layout_clear (TksAreaLayout *self);

static inline gboolean
tks_chart_kind_is_stacked (TksChartKind kind)
{
  return kind < TKS_CHART_LINES;
}

static inline gboolean
tks_chart_kind_shows_bytes (TksChartKind kind)
{
  return kind == TKS_CHART_STACKED || kind == TKS_CHART_LINES;
}

static inline double
tks_area_get_x (const TksAreaLayout *self, gsize point)
{
  return tks_scale_to_px (&self->x, (double) self->content.series->times[point]);
}

/* In the unit of the y scale: how thick or high a band is, and where a stack starts. */
double tks_area_get_value (const TksAreaLayout *self, gsize point, gsize band);
double tks_area_get_base (const TksAreaLayout *self, gsize point);
TksCurve tks_area_get_curve (const TksAreaLayout *self, gsize band);

/* Returns FALSE if the legend has no room for so many. */
gboolean tks_area_get_legend_entry (const TksAreaLayout *self, gsize index, TksRect *entry);

/* The point nearest to pixel @x. There must be one. */
gsize tks_area_hit_point (const TksAreaLayout *self, double x);

/* The band under a pixel of the plot or the legend, or TKS_NONE. */
guint32 tks_area_hit_band (const TksAreaLayout *self, double x, double y);

/* Half the width of the bar that a lone census is drawn as. */
#define TKS_LONE_CENSUS_PX 24
