/* The parts of a whole as one bar, over its legend. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "chart/tks-canvas.h"

/* @parts has their titles first, and a "share". If it has a "part", its subjects are TksSpendings.
 */
void tks_share_bar_paint (const TksTable *parts, TksCanvas *canvas, TksRect area);

TksColour tks_share_bar_get_colour (const TksTable *parts, const TksTheme *theme, gsize row);
