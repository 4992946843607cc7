/* Round ticks with units, spaced so that their labels never overlap. */
#pragma once

#include "chart/tks-canvas.h"

typedef enum
{
  TKS_AXIS_TIME,
  TKS_AXIS_BYTES,
  TKS_AXIS_COUNT,
  TKS_AXIS_PERCENT,
} TksAxisKind;

typedef struct
{
  TksAxisKind kind;
  double first;
  double step;
  guint n_ticks;
} TksTicks;

/* The ticks within @scale that are at least @spacing_px apart. */
TksTicks tks_ticks_choose (TksAxisKind kind, const TksScale *scale, double spacing_px);

/* Likewise, as closely spaced as their labels allow side by side. */
TksTicks tks_ticks_choose_horizontal (TksAxisKind kind, const TksScale *scale, TksCanvas *canvas);

static inline double
tks_ticks_get (const TksTicks *self, guint index)
{
  return self->first + index * self->step;
}

/* All labels of one axis have the same unit and number of decimals. */
char *tks_ticks_format (const TksTicks *self, guint index);

/* Paints labels in @labels, and if @grid is not NULL, lines across it. */
void tks_axis_paint_horizontal (TksCanvas *canvas, const TksTicks *ticks, const TksScale *scale,
                                TksRect labels, const TksRect *grid);
void tks_axis_paint_vertical (TksCanvas *canvas, const TksTicks *ticks, const TksScale *scale,
                              TksRect labels, const TksRect *grid);
