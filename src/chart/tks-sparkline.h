#pragma once

#include "analysis/shapes/tks-cell.h"
#include "chart/tks-canvas.h"

void tks_sparkline_paint (const TksSparkline *self, cairo_t *cr, TksRect area, TksColour colour);
