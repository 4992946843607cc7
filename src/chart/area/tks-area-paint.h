#pragma once

#include "chart/area/tks-area-layout.h"
#include "chart/tks-card.h"

/* Paints all but the legend. With a @picked band, the others fade; else it is TKS_NONE. */
void tks_area_paint (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked);

/* A place on the time axis. */
typedef struct
{
  gsize point; /* The nearest, if the series has any. */
  guint64 time_ns;
} TksAreaCursor;

/* The legend gives each size at @cursor. */
void tks_area_paint_legend (TksCanvas *canvas, const TksAreaLayout *layout, TksAreaCursor cursor,
                            guint32 picked, guint32 hovered);

void tks_area_paint_cursor (TksCanvas *canvas, const TksAreaLayout *layout, TksAreaCursor cursor);

/* @band may be TKS_NONE. */
void tks_area_describe (const TksCanvas *canvas, const TksAreaLayout *layout, TksAreaCursor cursor,
                        guint32 band, TksCard *card);

/* At the highest census; without any, at the highest reading of the first line. */
TksAreaCursor tks_area_get_peak_cursor (const TksAreaLayout *layout);
