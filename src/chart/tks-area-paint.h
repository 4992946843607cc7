#pragma once

#include "chart/tks-area-layout.h"
#include "chart/tks-card.h"

/* Paints all but the legend. With a @picked band, the others fade; else it is TKS_NONE. */
void tks_area_paint (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked);

/* The legend gives each band's size at @point. */
void tks_area_paint_legend (TksCanvas *canvas, const TksAreaLayout *layout, gsize point,
                            guint32 picked, guint32 hovered);

void tks_area_paint_cursor (TksCanvas *canvas, const TksAreaLayout *layout, gsize point);

/* The point with the highest total in the range. */
gsize tks_area_find_peak (const TksAreaLayout *layout);

/* @band may be TKS_NONE. */
void tks_area_describe (const TksCanvas *canvas, const TksAreaLayout *layout, gsize point,
                        guint32 band, TksCard *card);
