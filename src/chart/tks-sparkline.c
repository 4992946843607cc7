#include "chart/tks-sparkline.h"

void
tks_sparkline_paint (const TksSparkline *self, cairo_t *cr, TksRect area, TksColour colour)
{
  double bottom = area.y + area.height;
  double x = area.x;

  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    if (self->heights[point] != TKS_SPARKLINE_GAP)
      {
        x = area.x + area.width * point / (TKS_SPARKLINE_POINTS - 1);
        if (!cairo_has_current_point (cr))
          cairo_move_to (cr, x, bottom);
        cairo_line_to (cr, x,
                       bottom - 1 - (area.height - 1) * self->heights[point] / TKS_SPARKLINE_TOP);
      }
  cairo_line_to (cr, x, bottom);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, 0.55);
  cairo_fill (cr);
}
