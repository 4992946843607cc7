#include "chart/tks-area-paint.h"

#include "base/tks-units.h"
#include "chart/tks-marker-paint.h"

#include <glib/gi18n.h>

/* A corner of a band's edge. */
typedef struct
{
  double x;
  gsize point;
  gsize other_point; /* Where an edge is cut at the plot's side, it lies between two points. */
  double share;      /* Of the other. */
} Corner;

typedef TKS_COLUMN (Corner) Corners;

/* cairo's coordinates overflow at eight million pixels, which a deep zoom soon passes. */
static Corner
corner_within_plot (const TksAreaLayout *layout, gsize point, gsize neighbour)
{
  double x = tks_area_get_x (layout, point);
  double inside = CLAMP (x, layout->plot.x - 1, layout->plot.x + layout->plot.width + 1);
  double span = tks_area_get_x (layout, neighbour) - x;

  return (Corner){ inside, point, neighbour, span != 0 ? CLAMP ((inside - x) / span, 0, 1) : 0 };
}

static Corners
find_corners (const TksAreaLayout *layout)
{
  const gsize *points = layout->points.at;
  gsize n_points = layout->points.len;
  Corners corners = { 0 };

  for (gsize i = 0; i < n_points; i++)
    tks_column_append (
        &corners, corner_within_plot (layout, points[i], points[i == 0 ? n_points > 1 : i - 1]));
  if (n_points == 1 && corners.at[0].x == tks_area_get_x (layout, points[0]))
    {
      tks_column_append (&corners, corners.at[0]);
      corners.at[0].x -= TKS_LONE_CENSUS_PX;
      corners.at[1].x += TKS_LONE_CENSUS_PX;
    }
  return corners;
}

static TksColour
colour_of (const TksCanvas *canvas, const TksAreaLayout *layout, gsize band, guint32 picked)
{
  TksColour colour = tks_band_colour (&canvas->theme, layout->content.colours[band]);
  return picked == TKS_NONE || picked == band
             ? colour
             : tks_colour_mix (colour, canvas->theme.background, 0.7);
}

/* The largest band goes on top, where it tilts no other. */
static void
paint_bands (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked)
{
  const TksSeries *series = layout->content.series;
  Corners corners = find_corners (layout);
  g_autofree double *bytes = g_new0 (double, corners.len);

  tks_canvas_clip (canvas, layout->plot);
  for (gsize band = series->bands.len; band-- > 0;)
    {
      /* Each band reaches half a pixel into the one below, or the background would show between. */
      for (gsize i = corners.len; i-- > 0;)
        cairo_line_to (canvas->cr, corners.at[i].x, tks_scale_to_px (&layout->y, bytes[i]) + 0.5);
      for (gsize i = 0; i < corners.len; i++)
        {
          const Corner *corner = &corners.at[i];
          bytes[i] += (1 - corner->share) * (double) tks_series_get (series, corner->point, band)
                      + corner->share * (double) tks_series_get (series, corner->other_point, band);
          cairo_line_to (canvas->cr, corner->x, tks_scale_to_px (&layout->y, bytes[i]));
        }
      tks_canvas_set_colour (canvas, colour_of (canvas, layout, band, picked), 1);
      cairo_fill (canvas->cr);
    }
  cairo_restore (canvas->cr);
  tks_column_clear (&corners);
}

void
tks_area_paint (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked)
{
  const TksRect *plot = &layout->plot;
  TksRect tick_marks = { .y = plot->y + plot->height, .height = 4 };

  tks_axis_paint_vertical (canvas, &layout->y_ticks, &layout->y, layout->y_labels, plot);
  tks_axis_paint_horizontal (canvas, &layout->x_ticks, &layout->x, layout->x_labels, &tick_marks);
  paint_bands (canvas, layout, picked);
  if (layout->content.series->is_untimed)
    tks_canvas_text (canvas,
                     _ ("By census number: with a biography filter, GHC does not log their times"),
                     layout->marker_lane, canvas->theme.dim_text, TKS_TEXT_PLAIN);
  else
    tks_markers_paint (canvas, layout->content.markers, &layout->x, layout->marker_lane, *plot);
}

static void
paint_legend_entry (TksCanvas *canvas, const TksAreaLayout *layout, TksRect entry, gsize band,
                    gsize point, guint32 picked)
{
  const TksSeries *series = layout->content.series;
  g_autofree char *bytes = tks_format_bytes ((double) tks_series_get (series, point, band));
  TksRect text = { entry.x + 6, entry.y, entry.width - 12, entry.height };
  double indent = tks_canvas_swatch (canvas, text.x, text.y, text.height,
                                     colour_of (canvas, layout, band, picked));

  if (layout->legend_columns == 1)
    {
      tks_canvas_text (canvas, bytes, text, canvas->theme.dim_text, TKS_TEXT_RIGHT);
      text.width -= 3.9 * canvas->line_height;
    }
  text.x += indent;
  text.width -= indent;
  tks_canvas_text (canvas, series->bands.at[band].name, text, canvas->theme.text,
                   band == picked ? TKS_TEXT_BOLD : TKS_TEXT_PLAIN);
}

void
tks_area_paint_legend (TksCanvas *canvas, const TksAreaLayout *layout, gsize point, guint32 picked,
                       guint32 hovered)
{
  TksRect entry;

  for (gsize band = 0;
       band < layout->content.series->bands.len && tks_area_get_legend_entry (layout, band, &entry);
       band++)
    {
      if (band == hovered || band == picked)
        {
          tks_canvas_rounded_box (canvas, entry, 5);
          tks_canvas_set_colour (canvas, band == picked ? canvas->theme.accent : canvas->theme.text,
                                 band == picked ? 0.18 : 0.08);
          cairo_fill (canvas->cr);
        }
      paint_legend_entry (canvas, layout, entry, band, point, picked);
    }
}

void
tks_area_paint_cursor (TksCanvas *canvas, const TksAreaLayout *layout, gsize point)
{
  double x = floor (tks_area_get_x (layout, point));

  if (x >= layout->plot.x && x <= layout->plot.x + layout->plot.width)
    tks_canvas_fill (canvas, (TksRect){ x, layout->plot.y, 1, layout->plot.height },
                     canvas->theme.text, 0.8);
}

gsize
tks_area_find_peak (const TksAreaLayout *layout)
{
  const guint64 *totals = layout->content.series->totals;
  gsize peak = tks_area_hit_point (layout, layout->plot.x + layout->plot.width / 2);

  for (gsize i = 0; i < layout->points.len; i++)
    {
      gsize point = layout->points.at[i];
      double x = tks_area_get_x (layout, point);
      if (x >= layout->x.start_px && x <= layout->x.end_px && totals[point] > totals[peak])
        peak = point;
    }
  return peak;
}

void
tks_area_describe (const TksCanvas *canvas, const TksAreaLayout *layout, gsize point, guint32 band,
                   TksCard *card)
{
  const TksSeries *series = layout->content.series;
  g_autofree char *time = tks_format_instant ((double) series->times[point],
                                              tks_scale_get_resolution (&layout->x));
  guint number = (guint) (series->first_census + point + 1);

  card->title = series->is_untimed ? g_strdup_printf (_ ("Census %u"), number)
                                   : g_strdup_printf (_ ("Census %u at %s"), number, time);
  if (band != TKS_NONE)
    {
      TksColour colour = colour_of (canvas, layout, band, TKS_NONE);
      tks_card_add (card, series->bands.at[band].name,
                    tks_format_bytes ((double) tks_series_get (series, point, band)), &colour);
    }
  tks_card_add (card, _ ("All buckets"), tks_format_bytes ((double) series->totals[point]), NULL);
}
