/* A line through any number of readings, at a cost in painting that follows the chart's width. */
#pragma once

#include "chart/tks-canvas.h"
#include "chart/tks-card.h"

/* Points that are closer than this, on average, are painted column by column. */
#define TKS_DENSE_SPACING_PX 6

/* Every @stride-th of the numbers that each array holds belongs to it. Times rise. */
typedef struct
{
  const guint64 *times;
  gsize time_stride;
  const guint64 *values;
  gsize value_stride;
  gsize length;
  double factor; /* From a value to the unit of the y scale. */
} TksCurve;

/* The readings within @x, and one more on each side. */
TksCurve tks_curve_of_gauge (const TksGauge *gauge, const TksScale *x);

guint64 tks_curve_get_max (const TksCurve *self);

/* No spike is lost, however narrow. The caller clips. */
void tks_curve_paint (const TksCurve *self, TksCanvas *canvas, const TksScale *x, const TksScale *y,
                      TksColour colour, double line_width);

/* Dots in the current colour, unless they would crowd. The line between them is not measured. */
void tks_curve_paint_readings (const TksCurve *self, TksCanvas *canvas, const TksScale *x,
                               const TksScale *y);

/* Adds the latest reading up to @time_ns, with its own time; nothing before the first. */
void tks_card_add_reading (TksCard *card, const char *title, const TksGauge *gauge, guint64 time_ns,
                           const TksColour *colour);
