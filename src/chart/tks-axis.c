#include "chart/tks-axis.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

#define LABEL_GAP 28
#define MAX_TICKS 200

/* The least of 1, 2, 5, 10, 20… that is at least @least. */
static double
round_step (double least)
{
  double power = pow (10, floor (log10 (MAX (least, 1))));
  double digit = least / power;

  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

TksTicks
tks_ticks_choose (TksAxisKind kind, const TksScale *scale, double spacing_px)
{
  double least = tks_scale_get_resolution (scale) * spacing_px;
  TksTicks ticks = { kind, .step = round_step (least) };

  /* Sizes are round in the binary unit that their labels have. */
  if (kind == TKS_AXIS_BYTES && scale->end >= 1024)
    {
      double tenth = pow (1024, floor (log2 (scale->end) / 10)) / 10;
      ticks.step = round_step (least / tenth) * tenth;
    }
  ticks.first = ceil (scale->start / ticks.step) * ticks.step;
  ticks.n_ticks = (guint) CLAMP (floor ((scale->end - ticks.first) / ticks.step + 1e-9) + 1, 0,
                                 MAX_TICKS);
  return ticks;
}

TksTicks
tks_ticks_choose_horizontal (TksAxisKind kind, const TksScale *scale, TksCanvas *canvas)
{
  TksTicks ticks = tks_ticks_choose (kind, scale, 4.5 * canvas->line_height);

  if (ticks.n_ticks == 0)
    return ticks;

  /* Wider spacing never lengthens a label, so one correction is enough. */
  g_autofree char *last = tks_ticks_format (&ticks, ticks.n_ticks - 1);
  double needed = 1.5 * tks_canvas_measure (canvas, last, TKS_TEXT_PLAIN) + LABEL_GAP / 2.0;
  return needed > 4.5 * canvas->line_height ? tks_ticks_choose (kind, scale, needed) : ticks;
}

char *
tks_ticks_format (const TksTicks *self, guint index)
{
  double value = tks_ticks_get (self, index);
  double largest = tks_ticks_get (self, MAX (self->n_ticks, 1) - 1);

  if (self->kind == TKS_AXIS_PERCENT)
    /* Translators: a whole percentage, such as 20%. */
    return g_strdup_printf (_ ("%.0f%%"), value);
  if (self->kind == TKS_AXIS_COUNT || value == 0)
    return tks_format_count (tks_round_amount (value));
  return (self->kind == TKS_AXIS_TIME ? tks_format_time_tick
                                      : tks_format_bytes_tick) (value, largest, self->step);
}

void
tks_axis_paint_horizontal (TksCanvas *canvas, const TksTicks *ticks, const TksScale *scale,
                           TksRect labels, const TksRect *grid)
{
  for (guint i = 0; i < ticks->n_ticks; i++)
    {
      g_autofree char *text = tks_ticks_format (ticks, i);
      double x = floor (tks_scale_to_px (scale, tks_ticks_get (ticks, i)));
      double width = tks_canvas_measure (canvas, text, TKS_TEXT_PLAIN);
      double left = MAX (MIN (x - width / 2, labels.x + labels.width - width), labels.x);

      if (grid != NULL)
        tks_canvas_fill (canvas, (TksRect){ x, grid->y, 1, grid->height }, canvas->theme.grid, 1);
      tks_canvas_text (canvas, text, (TksRect){ left, labels.y, width, labels.height },
                       canvas->theme.dim_text, TKS_TEXT_PLAIN);
    }
}

void
tks_axis_paint_vertical (TksCanvas *canvas, const TksTicks *ticks, const TksScale *scale,
                         TksRect labels, const TksRect *grid)
{
  for (guint i = 0; i < ticks->n_ticks; i++)
    {
      g_autofree char *text = tks_ticks_format (ticks, i);
      double y = round (tks_scale_to_px (scale, tks_ticks_get (ticks, i)));

      if (grid != NULL)
        tks_canvas_fill (canvas, (TksRect){ grid->x, y, grid->width, 1 }, canvas->theme.grid, 1);
      tks_canvas_text (canvas, text, (TksRect){ labels.x, y, labels.width, 0 },
                       canvas->theme.dim_text, TKS_TEXT_RIGHT);
    }
}
