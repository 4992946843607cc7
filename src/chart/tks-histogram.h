#pragma once

#include "analysis/shapes/tks-durations.h"
#include "chart/tks-card.h"

void tks_histogram_paint (const TksTable *histogram, TksCanvas *canvas, TksRect area,
                          TksColour colour);

/* Describes the bar at pixel @x, if there is one. */
void tks_histogram_describe (const TksTable *histogram, TksRect area, double x, TksCard *card);

/* The row of the bar at pixel @x, or one past the last. */
gsize tks_histogram_hit (const TksTable *histogram, TksRect area, double x);

void tks_histogram_mark (const TksTable *histogram, TksCanvas *canvas, TksRect area, gsize row);
