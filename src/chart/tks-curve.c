#include "chart/tks-curve.h"

#include "analysis/shapes/tks-query.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define DOT_RADIUS_PX 3

TksCurve
tks_curve_of_gauge (const TksGauge *gauge, const TksScale *x)
{
  const gsize stride = sizeof (TksReading) / sizeof (guint64);
  TksRows rows = tks_rows_within (
      gauge, ((TksSpan){ tks_scale_time_at (x, x->start_px), tks_scale_time_at (x, x->end_px) }));

  if (gauge->len == 0)
    return (TksCurve){ 0 };
  rows.first -= rows.first > 0;
  rows.end += rows.end < gauge->len;
  return (TksCurve){ &gauge->at[rows.first].time_ns, stride, &gauge->at[rows.first].bytes, stride,
                     rows.end - rows.first,          1 };
}

guint64
tks_curve_get_max (const TksCurve *self)
{
  guint64 max = 0;

  for (gsize i = 0; i < self->length; i++)
    max = MAX (max, self->values[i * self->value_stride]);
  return max;
}

static double
x_of (const TksCurve *self, const TksScale *x, gsize i)
{
  return tks_scale_to_px (x, (double) self->times[i * self->time_stride]);
}

static double
y_of (const TksCurve *self, const TksScale *y, gsize i)
{
  return MAX (tks_scale_to_px (y, (double) self->values[i * self->value_stride] * self->factor),
              -1e6);
}

/* cairo's coordinates overflow at eight million pixels, which a deep zoom soon passes. */
static void
line_to_point (const TksCurve *self, cairo_t *cr, const TksScale *x, const TksScale *y, gsize i)
{
  gsize neighbour = i > 0 ? i - 1 : self->length > 1;
  double inside = CLAMP (x_of (self, x, i), x->start_px - 2, x->end_px + 2);
  double span = x_of (self, x, neighbour) - x_of (self, x, i);
  double share = span != 0 ? CLAMP ((inside - x_of (self, x, i)) / span, 0, 1) : 0;

  cairo_line_to (cr, inside,
                 y_of (self, y, i) + share * (y_of (self, y, neighbour) - y_of (self, y, i)));
}

/* Stroking a dense zigzag is slow. A bar for each column looks the same. */
static void
paint_columns (const TksCurve *self, cairo_t *cr, const TksScale *x, const TksScale *y,
               double line_width)
{
  double level = y_of (self, y, 0);
  gsize next = 1;

  for (int column = (int) MAX (x_of (self, x, 0), x->start_px);
       column < x->end_px && next < self->length; column++)
    {
      guint64 end_ns = tks_scale_time_at (x, column + 1);
      guint64 least = G_MAXUINT64;
      guint64 most = 0;
      double from = level;

      for (; next < self->length && self->times[next * self->time_stride] <= end_ns; next++)
        {
          least = MIN (least, self->values[next * self->value_stride]);
          most = MAX (most, self->values[next * self->value_stride]);
        }
      level = y_of (self, y, next - 1);
      if (next < self->length && x_of (self, x, next) > x_of (self, x, next - 1))
        level += (y_of (self, y, next) - level) * (column + 1 - x_of (self, x, next - 1))
                 / (x_of (self, x, next) - x_of (self, x, next - 1));

      double top = MIN (from, level);
      double bottom = MAX (from, level);
      if (least <= most)
        {
          top = MIN (top, MAX (tks_scale_to_px (y, (double) most * self->factor), -1e6));
          bottom = MAX (bottom, tks_scale_to_px (y, (double) least * self->factor));
        }
      cairo_rectangle (cr, column, round (top - line_width / 2), 1,
                       round (bottom - top + line_width));
    }
  cairo_fill (cr);
}

void
tks_curve_paint (const TksCurve *self, TksCanvas *canvas, const TksScale *x, const TksScale *y,
                 TksColour colour, double line_width)
{
  cairo_t *cr = canvas->cr;

  tks_canvas_set_colour (canvas, colour, 1);
  if ((double) self->length > (x->end_px - x->start_px) / TKS_DENSE_SPACING_PX)
    {
      paint_columns (self, cr, x, y, line_width);
      return;
    }

  for (gsize i = 0; i < self->length; i++)
    line_to_point (self, cr, x, y, i);
  /* A lone reading is a dot. */
  if (self->length == 1)
    cairo_close_path (cr);
  cairo_set_line_width (cr, self->length == 1 ? 6 : line_width);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);
}

void
tks_curve_paint_readings (const TksCurve *self, TksCanvas *canvas, const TksScale *x,
                          const TksScale *y)
{
  if ((double) self->length > (x->end_px - x->start_px) / (6 * DOT_RADIUS_PX))
    return;
  for (gsize i = 0; i < self->length; i++)
    if (x_of (self, x, i) >= x->start_px && x_of (self, x, i) <= x->end_px)
      {
        cairo_new_sub_path (canvas->cr);
        cairo_arc (canvas->cr, x_of (self, x, i), y_of (self, y, i), DOT_RADIUS_PX, 0, 2 * G_PI);
      }
  cairo_fill (canvas->cr);
}

void
tks_card_add_reading (TksCard *card, const char *title, const TksGauge *gauge, guint64 time_ns,
                      const TksColour *colour)
{
  gsize n_readings = tks_column_count_until (gauge, time_ns);

  if (n_readings == 0)
    return;

  g_autofree char *size = tks_format_bytes ((double) gauge->at[n_readings - 1].bytes);
  g_autofree char *time = tks_format_duration ((double) gauge->at[n_readings - 1].time_ns);
  /* Translators: a size, and the time at which it was measured. */
  tks_card_add (card, title, g_strdup_printf (_ ("%s, as of %s"), size, time), colour);
}
