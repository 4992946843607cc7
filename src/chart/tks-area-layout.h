/* Where the parts of a stacked area chart go, and what lies under a point. */
#pragma once

#include "chart/tks-axis.h"

/* What is to be shown. The layout borrows all of it. */
typedef struct
{
  const TksSeries *series;
  const guint *colours; /* For each band. */
  const TksMarkers *markers;
  TksSpan range;
} TksAreaContent;

typedef struct
{
  TksAreaContent content;
  TksRect marker_lane;
  TksRect plot;
  TksRect x_labels;
  TksRect y_labels;
  TksRect legend;
  guint legend_columns;
  guint legend_rows;
  double legend_row_height;
  TksScale x;
  TksScale y;
  TksTicks x_ticks;
  TksTicks y_ticks;
  TKS_COLUMN (gsize) points; /* Those worth drawing: at most two for each column of pixels. */
} TksAreaLayout;

/* @self starts as zeros, and can be laid out again. */
void tks_area_layout (TksAreaLayout *self, TksCanvas *canvas, const TksAreaContent *content,
                      double width, double height);
void tks_area_layout_clear (TksAreaLayout *self);

static inline double
tks_area_get_x (const TksAreaLayout *self, gsize point)
{
  return tks_scale_to_px (&self->x, (double) self->content.series->times[point]);
}

/* Returns FALSE if the legend has no room for @band. */
gboolean tks_area_get_legend_entry (const TksAreaLayout *self, gsize band, TksRect *entry);

/* The point nearest to pixel @x. */
gsize tks_area_hit_point (const TksAreaLayout *self, double x);

/* The band under a pixel of the plot or the legend, or TKS_NONE. */
guint32 tks_area_hit_band (const TksAreaLayout *self, double x, double y);

/* Half the width of the bar that a lone census is drawn as. */
#define TKS_LONE_CENSUS_PX 24
