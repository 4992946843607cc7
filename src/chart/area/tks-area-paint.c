#include "chart/area/tks-area-paint.h"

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
  gsize n_points = layout->content.series->n_points;
  Corners corners = { 0 };

  for (gsize i = 0; i < n_points; i++)
    tks_column_append (&corners, corner_within_plot (layout, i, i == 0 ? n_points > 1 : i - 1));
  if (n_points == 1 && corners.at[0].x == tks_area_get_x (layout, 0))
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

/* For each column of pixels: the highest point in it, so that no spike is lost, or else the place
 * between the points on either side. */
static Corners
find_columns (const TksAreaLayout *layout)
{
  const TksSeries *series = layout->content.series;
  Corners columns = { 0 };
  gsize next = 0;

  for (int column = (int) layout->plot.x;
       column < layout->plot.x + layout->plot.width && next < series->n_points; column++)
    {
      guint64 start_ns = tks_scale_time_at (&layout->x, column);
      guint64 end_ns = tks_scale_time_at (&layout->x, column + 1);
      gsize highest = G_MAXSIZE;

      for (; next < series->n_points && series->times[next] <= end_ns; next++)
        if (series->times[next] >= start_ns
            && (highest == G_MAXSIZE || series->totals[next] > series->totals[highest]))
          highest = next;
      if (highest != G_MAXSIZE)
        tks_column_append (&columns, (Corner){ column, highest, highest });
      else if (next > 0 && next < series->n_points)
        tks_column_append (
            &columns, (Corner){ column, next - 1, next,
                                (double) (end_ns - series->times[next - 1])
                                    / (double) (series->times[next] - series->times[next - 1]) });
    }
  return columns;
}

static double
y_at (const TksAreaLayout *layout, double level)
{
  return CLAMP (tks_scale_to_px (&layout->y, level), -1e6, 1e6);
}

static void
trace_polygon (cairo_t *cr, const TksAreaLayout *layout, const Corners *corners,
               const double *lower, const double *upper)
{
  /* Each band reaches half a pixel into the one below, or the background would show between. */
  for (gsize i = corners->len; i-- > 0;)
    cairo_line_to (cr, corners->at[i].x, y_at (layout, lower[i]) + 0.5);
  for (gsize i = 0; i < corners->len; i++)
    cairo_line_to (cr, corners->at[i].x, y_at (layout, upper[i]));
}

/* Filling a polygon with a dense, jagged edge is slow. Whole pixels are not. */
static void
trace_columns (cairo_t *cr, const TksAreaLayout *layout, const Corners *columns,
               const double *lower, const double *upper)
{
  for (gsize i = 0; i < columns->len; i++)
    {
      double top = round (y_at (layout, upper[i]));
      double bottom = round (y_at (layout, lower[i]));

      if (bottom > top)
        cairo_rectangle (cr, columns->at[i].x, top, 1, bottom - top);
    }
}

/* The first band goes on top, where it tilts no other. */
static void
paint_stack (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked)
{
  const TksSeries *series = layout->content.series;
  gboolean is_dense = (double) series->n_points > layout->plot.width / TKS_DENSE_SPACING_PX;
  Corners corners = is_dense ? find_columns (layout) : find_corners (layout);
  g_autofree double *lower = g_new0 (double, corners.len + 1);
  g_autofree double *upper = g_new0 (double, corners.len + 1);

  for (gsize i = 0; i < corners.len; i++)
    upper[i] = (1 - corners.at[i].share) * tks_area_get_base (layout, corners.at[i].point)
               + corners.at[i].share * tks_area_get_base (layout, corners.at[i].other_point);
  for (gsize band = series->bands.len; band-- > 0;)
    {
      for (gsize i = 0; i < corners.len; i++)
        {
          const Corner *corner = &corners.at[i];

          lower[i] = upper[i];
          upper[i] += (1 - corner->share) * tks_area_get_value (layout, corner->point, band)
                      + corner->share * tks_area_get_value (layout, corner->other_point, band);
        }
      (is_dense ? trace_columns : trace_polygon) (canvas->cr, layout, &corners, lower, upper);
      tks_canvas_set_colour (canvas, colour_of (canvas, layout, band, picked), 1);
      cairo_fill (canvas->cr);
    }
  tks_column_clear (&corners);
}

static void
paint_line (TksCanvas *canvas, const TksAreaLayout *layout, gsize band, guint32 picked)
{
  TksCurve curve = tks_area_get_curve (layout, band);
  tks_curve_paint (&curve, canvas, &layout->x, &layout->y, colour_of (canvas, layout, band, picked),
                   2);
}

static void
paint_data (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked)
{
  const TksAreaContent *content = &layout->content;

  tks_canvas_clip (canvas, layout->plot);
  if (tks_chart_kind_is_stacked (content->kind))
    paint_stack (canvas, layout, picked);
  else
    {
      for (gsize band = content->series->bands.len; band-- > 0;)
        paint_line (canvas, layout, band, picked);
      if (picked != TKS_NONE)
        paint_line (canvas, layout, picked, picked);
    }
  for (TksGaugeKind kind = TKS_N_GAUGES; kind-- > 0;)
    if (content->gauges[kind] != NULL)
      {
        TksCurve curve = tks_curve_of_gauge (content->gauges[kind], &layout->x);
        tks_curve_paint (&curve, canvas, &layout->x, &layout->y,
                         tks_gauge_colour (&canvas->theme, kind), 2);
        if (kind == TKS_GAUGE_LIVE)
          tks_curve_paint_readings (&curve, canvas, &layout->x, &layout->y);
      }
  cairo_restore (canvas->cr);
}

void
tks_area_paint (TksCanvas *canvas, const TksAreaLayout *layout, guint32 picked)
{
  const TksRect *plot = &layout->plot;
  TksRect tick_marks = { .y = plot->y + plot->height, .height = 4 };

  tks_axis_paint_vertical (canvas, &layout->y_ticks, &layout->y, layout->y_labels, plot);
  tks_axis_paint_horizontal (canvas, &layout->x_ticks, &layout->x, layout->x_labels, &tick_marks);
  paint_data (canvas, layout, picked);
  if (layout->content.series->is_untimed)
    tks_canvas_text (canvas,
                     _ ("By census number: with a biography filter, GHC does not log their times"),
                     layout->marker_lane, canvas->theme.dim_text, TKS_TEXT_PLAIN);
  else
    tks_markers_paint (canvas, layout->content.markers, &layout->x, layout->marker_lane, *plot);
}

static const char *
gauge_title (TksGaugeKind kind)
{
  return (const char *[]){ _ ("Live bytes"), _ ("Blocks in use"), _ ("Heap size") }[kind];
}

/* The latest reading, or nothing before the first. */
static char *
format_gauge (const TksGauge *gauge, guint64 time_ns)
{
  gsize n_readings = tks_column_count_until (gauge, time_ns);
  return n_readings > 0 ? tks_format_bytes ((double) gauge->at[n_readings - 1].bytes)
                        : g_strdup ("–");
}

static void
paint_legend_entry (TksCanvas *canvas, const TksAreaLayout *layout, TksRect entry, const char *name,
                    const TksBucket *bucket, char *size, TksColour colour, TksTextStyle style)
{
  TksRect text = { entry.x + 6, entry.y, entry.width - 12, entry.height };
  double indent = tks_canvas_swatch (canvas, text.x, text.y, text.height, colour);

  if (layout->legend_columns == 1)
    {
      tks_canvas_text (canvas, size, text, canvas->theme.dim_text, TKS_TEXT_RIGHT);
      text.width -= 3.9 * canvas->line_height;
    }
  text.x += indent;
  text.width -= indent;
  tks_canvas_name (canvas, name, bucket != NULL ? bucket->module : NULL,
                   bucket != NULL ? bucket->package : NULL, text, canvas->theme.text,
                   canvas->theme.dim_text, style);
  g_free (size);
}

void
tks_area_paint_legend (TksCanvas *canvas, const TksAreaLayout *layout, TksAreaCursor cursor,
                       guint32 picked, guint32 hovered)
{
  const TksSeries *series = layout->content.series;
  gsize index = 0;
  TksRect entry;
  TksRect next;

  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    if (layout->content.gauges[kind] != NULL && tks_area_get_legend_entry (layout, index++, &entry))
      paint_legend_entry (canvas, layout, entry, gauge_title (kind), NULL,
                          format_gauge (layout->content.gauges[kind], cursor.time_ns),
                          tks_gauge_colour (&canvas->theme, kind), TKS_TEXT_PLAIN);

  for (gsize band = 0;
       band < series->bands.len && tks_area_get_legend_entry (layout, index++, &entry); band++)
    {
      if (band + 1 < series->bands.len && !tks_area_get_legend_entry (layout, index, &next))
        {
          guint n_more = (guint) (series->bands.len - band);
          g_autofree char *text = g_strdup_printf (
              ngettext ("and %u more band", "and %u more bands", n_more), n_more);
          tks_canvas_text (canvas, text, entry, canvas->theme.dim_text, TKS_TEXT_CENTRE);
          return;
        }
      if (band == hovered || band == picked)
        {
          tks_canvas_rounded_box (canvas, entry, 5);
          tks_canvas_set_colour (canvas, band == picked ? canvas->theme.accent : canvas->theme.text,
                                 band == picked ? 0.18 : 0.08);
          cairo_fill (canvas->cr);
        }
      paint_legend_entry (canvas, layout, entry, series->bands.at[band].name,
                          series->bands.at[band].bucket != TKS_NONE
                              ? &series->stats->heap->buckets.at[series->bands.at[band].bucket]
                              : NULL,
                          tks_format_bytes ((double) tks_series_get (series, cursor.point, band)),
                          colour_of (canvas, layout, band, picked),
                          band == picked || series->bands.at[band].is_pinned ? TKS_TEXT_BOLD
                                                                             : TKS_TEXT_PLAIN);
    }
}

TksAreaCursor
tks_area_get_peak_cursor (const TksAreaLayout *layout)
{
  const TksAreaContent *content = &layout->content;
  TksReading highest = { content->range.end_ns };

  if (content->series->n_points > 0)
    return (TksAreaCursor){ layout->peak, content->series->times[layout->peak] };
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES && highest.bytes == 0; kind++)
    {
      const TksGauge *gauge = content->gauges[kind];
      TksRows rows = gauge != NULL ? tks_rows_within (gauge, content->range) : (TksRows){ 0 };

      for (gsize i = rows.first; i < rows.end; i++)
        highest = gauge->at[i].bytes > highest.bytes ? gauge->at[i] : highest;
    }
  return (TksAreaCursor){ 0, highest.time_ns };
}

void
tks_area_paint_cursor (TksCanvas *canvas, const TksAreaLayout *layout, TksAreaCursor cursor)
{
  double x = floor (tks_scale_to_px (&layout->x, (double) cursor.time_ns));

  if (x >= layout->plot.x && x <= layout->plot.x + layout->plot.width)
    tks_canvas_fill (canvas, (TksRect){ x, layout->plot.y, 1, layout->plot.height },
                     canvas->theme.accent, 1);
}

static void
describe_census (const TksCanvas *canvas, const TksAreaLayout *layout, gsize point, guint32 band,
                 TksCard *card)
{
  const TksSeries *series = layout->content.series;
  g_autofree char *time = g_steal_pointer (&card->title);
  guint number = (guint) (series->first_census + point + 1);

  card->title = series->is_untimed ? g_strdup_printf (_ ("Census %u"), number)
                                   : g_strdup_printf (_ ("Census %u at %s"), number, time);
  if (band != TKS_NONE)
    {
      TksColour colour = colour_of (canvas, layout, band, TKS_NONE);

      tks_card_add (card, series->bands.at[band].name,
                    tks_format_bytes ((double) tks_series_get (series, point, band)), &colour);
      const char *whole = series->hides_buckets ? _ ("Of the bands on show") : _ ("Of all bands");
      if (!tks_chart_kind_shows_bytes (layout->content.kind)
          && layout->content.kind != TKS_CHART_STREAM)
        tks_card_add (card, layout->content.kind == TKS_CHART_SHAPES ? _ ("Of its peak") : whole,
                      tks_format_share (tks_area_get_value (layout, point, band) / 100), NULL);
    }
  tks_card_add (card, series->hides_buckets ? _ ("The bands on show") : _ ("All bands"),
                tks_format_bytes ((double) series->totals[point]), NULL);
}

void
tks_area_describe (const TksCanvas *canvas, const TksAreaLayout *layout, TksAreaCursor cursor,
                   guint32 band, TksCard *card)
{
  card->title = tks_format_instant ((double) cursor.time_ns, tks_scale_get_resolution (&layout->x));
  if (layout->content.series->n_points > 0)
    describe_census (canvas, layout, cursor.point, band, card);
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    if (layout->content.gauges[kind] != NULL)
      {
        TksColour colour = tks_gauge_colour (&canvas->theme, kind);
        tks_card_add_reading (card, gauge_title (kind), layout->content.gauges[kind],
                              cursor.time_ns, &colour);
      }
}
