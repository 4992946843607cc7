#include "chart/tks-area-layout.h"

#define MARGIN 12
#define LEGEND_BESIDE_FROM_LINES 48
#define LEGEND_COLUMN_LINES 11
#define MAX_LEGEND_ROWS_BELOW 4

/* Takes the legend's room out of @area: beside the plot if that is wide, and otherwise below. */
static void
place_legend (TksAreaLayout *self, const TksCanvas *canvas, TksRect *area)
{
  double line = canvas->line_height;
  guint n_bands = (guint) self->content.series->bands.len;

  if (area->width >= LEGEND_BESIDE_FROM_LINES * line)
    {
      double width = round (CLAMP (area->width * 0.28, 14 * line, 24 * line));
      self->legend_row_height = CLAMP (floor (area->height / MAX (n_bands, 1)), line, line + 5);
      self->legend_columns = 1;
      self->legend_rows = (guint) MAX (area->height / self->legend_row_height, 1);
      self->legend = (TksRect){ area->x + area->width - width, area->y, width, area->height };
      area->width -= width + MARGIN;
      return;
    }

  self->legend_row_height = line + 1;
  self->legend_columns = (guint) MAX (area->width / (LEGEND_COLUMN_LINES * line), 1);
  self->legend_rows = CLAMP ((n_bands + self->legend_columns - 1) / self->legend_columns, 1,
                             (guint) CLAMP (area->height / line / 4, 1, MAX_LEGEND_ROWS_BELOW));
  double height = self->legend_rows * self->legend_row_height;
  self->legend = (TksRect){ area->x, area->y + area->height - height, area->width, height };
  area->height -= height + 4;
}

static TksSpan
shown_range (const TksAreaContent *content)
{
  gsize n_points = content->series->n_points;

  if (!content->series->is_untimed)
    return content->range;
  return n_points > 1 ? (TksSpan){ 1, n_points } : (TksSpan){ 0, 2 };
}

static double
highest_total (const TksSeries *series)
{
  guint64 highest = 1;

  for (gsize point = 0; point < series->n_points; point++)
    highest = MAX (highest, series->totals[point]);
  return (double) highest;
}

/* Keeping each column's lowest and highest total keeps every spike, however narrow. */
static void
choose_points (TksAreaLayout *self)
{
  const TksSeries *series = self->content.series;

  self->points.len = 0;
  for (gsize first = 0, end = 0; first < series->n_points; first = end)
    {
      double column = floor (tks_area_get_x (self, first));
      gsize lowest = first;
      gsize highest = first;

      for (end = first + 1; end < series->n_points && tks_area_get_x (self, end) < column + 1;
           end++)
        {
          lowest = series->totals[end] < series->totals[lowest] ? end : lowest;
          highest = series->totals[end] >= series->totals[highest] ? end : highest;
        }
      tks_column_append (&self->points, MIN (lowest, highest));
      if (lowest != highest)
        tks_column_append (&self->points, MAX (lowest, highest));
    }
}

static double
widest_label (TksCanvas *canvas, const TksTicks *ticks)
{
  double widest = 0;

  for (guint i = 0; i < ticks->n_ticks; i++)
    {
      g_autofree char *text = tks_ticks_format (ticks, i);
      widest = MAX (widest, tks_canvas_measure (canvas, text, TKS_TEXT_PLAIN));
    }
  return widest;
}

void
tks_area_layout (TksAreaLayout *self, TksCanvas *canvas, const TksAreaContent *content,
                 double width, double height)
{
  double line = canvas->line_height;
  TksRect area = { MARGIN, 6, width - 2 * MARGIN, height - 12 };

  self->content = *content;
  place_legend (self, canvas, &area);

  double top = area.y + line;
  double bottom = MAX (area.y + area.height - line - 4, top + 1);
  self->y = (TksScale){ 0, 1.04 * highest_total (content->series), bottom, top };
  self->y_ticks = tks_ticks_choose (TKS_AXIS_BYTES, &self->y, 2.4 * line);
  self->y_labels = (TksRect){ area.x, top, MAX (widest_label (canvas, &self->y_ticks), 2.6 * line),
                              bottom - top };

  double left = area.x + self->y_labels.width + 8;
  self->plot = (TksRect){ left, top, MAX (area.x + area.width - left, 1), bottom - top };
  self->marker_lane = (TksRect){ left, area.y, self->plot.width, line };
  self->x_labels = (TksRect){ left, bottom + 4, self->plot.width, line };
  self->x = tks_scale_for_span (shown_range (content), &self->plot);
  self->x_ticks = tks_ticks_choose_horizontal (
      content->series->is_untimed ? TKS_AXIS_COUNT : TKS_AXIS_TIME, &self->x, canvas);
  choose_points (self);
}

void
tks_area_layout_clear (TksAreaLayout *self)
{
  tks_column_clear (&self->points);
}

gboolean
tks_area_get_legend_entry (const TksAreaLayout *self, gsize band, TksRect *entry)
{
  double width = floor (self->legend.width / self->legend_columns);
  gsize column = band / self->legend_rows;

  *entry = (TksRect){ self->legend.x + (double) column * width,
                      self->legend.y
                          + (double) (band % self->legend_rows) * self->legend_row_height,
                      width, self->legend_row_height };
  return column < self->legend_columns;
}

gsize
tks_area_hit_point (const TksAreaLayout *self, double x)
{
  const TksSeries *series = self->content.series;
  gsize after = tks_items_count_before (series->times, series->n_points, sizeof (guint64),
                                        tks_scale_time_at (&self->x, x), FALSE);

  if (after == 0 || after == series->n_points)
    return MIN (after, series->n_points - 1);
  return x - tks_area_get_x (self, after - 1) < tks_area_get_x (self, after) - x ? after - 1
                                                                                 : after;
}

/* Follows the straight lines that are drawn between censuses. */
static guint32
hit_plot (const TksAreaLayout *self, double x, double y)
{
  const TksSeries *series = self->content.series;
  gsize near = tks_area_hit_point (self, x);
  double near_x = tks_area_get_x (self, near);
  gsize far = x < near_x ? near - (near > 0) : near + (near + 1 < series->n_points);
  double far_x = tks_area_get_x (self, far);
  double share = far_x != near_x ? (x - near_x) / (far_x - near_x) : 0;
  double bytes = tks_scale_from_px (&self->y, y);

  if (far == near && fabs (x - near_x) > (series->n_points == 1 ? TKS_LONE_CENSUS_PX : 1))
    return TKS_NONE;
  for (gsize band = series->bands.len; band-- > 0;)
    {
      bytes -= (1 - share) * (double) tks_series_get (series, near, band)
               + share * (double) tks_series_get (series, far, band);
      if (bytes < 0)
        return (guint32) band;
    }
  return TKS_NONE;
}

guint32
tks_area_hit_band (const TksAreaLayout *self, double x, double y)
{
  TksRect entry;

  if (tks_rect_contains (&self->plot, x, y))
    return hit_plot (self, x, y);
  for (guint32 band = 0; band < self->content.series->bands.len; band++)
    if (tks_area_get_legend_entry (self, band, &entry) && tks_rect_contains (&entry, x, y))
      return band;
  return TKS_NONE;
}
