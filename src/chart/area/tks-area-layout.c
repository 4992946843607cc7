#include "chart/area/tks-area-layout.h"

#define MARGIN 12
#define LEGEND_BESIDE_FROM_LINES 44
#define LEGEND_COLUMN_LINES 11
#define MAX_LEGEND_ROWS_BELOW 4
#define LINE_REACH_PX 8

/* Takes the legend's room out of @area: beside the plot if that is wide, and otherwise below. */
static void
place_legend (TksAreaLayout *self, const TksCanvas *canvas, TksRect *area)
{
  double line = canvas->line_height;
  guint n_entries = self->n_gauges + (guint) self->content.series->bands.len;

  if (area->width >= LEGEND_BESIDE_FROM_LINES * line)
    {
      double width = round (CLAMP (area->width * 0.28, 14 * line, 24 * line));
      self->legend_row_height = CLAMP (floor (area->height / MAX (n_entries, 1)), line, line + 5);
      self->legend_columns = 1;
      self->legend_rows = (guint) MAX (area->height / self->legend_row_height, 1);
      self->legend = (TksRect){ area->x + area->width - width, area->y, width, area->height };
      area->width -= width + MARGIN;
      return;
    }

  self->legend_row_height = line + 1;
  self->legend_columns = (guint) MAX (area->width / (LEGEND_COLUMN_LINES * line), 1);
  self->legend_rows = CLAMP ((n_entries + self->legend_columns - 1) / self->legend_columns, 1,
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

static void
choose_gauges (TksAreaLayout *self)
{
  TksAreaContent *content = &self->content;

  self->n_gauges = 0;
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    {
      if (!tks_chart_kind_shows_bytes (content->kind))
        content->gauges[kind] = NULL;
      self->n_gauges += content->gauges[kind] != NULL;
    }
}

/* Returns the highest total, of the points beside the range too, since lines run to them. */
static guint64
find_peaks (TksAreaLayout *self, TksSpan range)
{
  const TksSeries *series = self->content.series;
  guint64 highest = 0;

  tks_column_reserve (&self->curve_values, series->n_points);
  self->band_peaks.len = 0;
  tks_column_pad (&self->band_peaks, series->bands.len, 0);
  self->peak = MIN (tks_items_count_before (series->times, series->n_points, sizeof (guint64),
                                            range.start_ns, FALSE),
                    MAX (series->n_points, 1) - 1);
  for (gsize point = 0; point < series->n_points; point++)
    {
      highest = MAX (highest, series->totals[point]);
      if (point > self->peak && series->times[point] <= range.end_ns
          && series->totals[point] > series->totals[self->peak])
        self->peak = point;
      for (gsize band = 0;
           band < series->bands.len && !tks_chart_kind_is_stacked (self->content.kind); band++)
        self->band_peaks.at[band] = MAX (self->band_peaks.at[band],
                                         tks_series_get (series, point, band));
    }
  return highest;
}

static double
find_top (TksAreaLayout *self, TksSpan range)
{
  const TksAreaContent *content = &self->content;
  guint64 highest_total = find_peaks (self, range);
  guint64 highest = content->kind == TKS_CHART_LINES ? 0 : highest_total;
  TksScale x = tks_scale_for_span (range, &(TksRect){ .width = 1 });

  if (content->kind == TKS_CHART_NORMALISED || content->kind == TKS_CHART_SHAPES)
    return content->kind == TKS_CHART_SHAPES ? 102 : 100;
  if (content->fixed_top_bytes > 0)
    return content->fixed_top_bytes;

  for (gsize band = 0; band < self->band_peaks.len; band++)
    highest = MAX (highest, self->band_peaks.at[band]);
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    if (content->gauges[kind] != NULL)
      {
        TksCurve curve = tks_curve_of_gauge (content->gauges[kind], &x);
        highest = MAX (highest, tks_curve_get_max (&curve));
      }
  return 1.04 * (double) MAX (highest, 1);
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
  choose_gauges (self);
  place_legend (self, canvas, &area);

  double top = area.y + line;
  double bottom = MAX (area.y + area.height - line - 4, top + 1);
  self->y = (TksScale){ 0, find_top (self, shown_range (content)), bottom, top };
  self->y_ticks = tks_ticks_choose (tks_chart_kind_shows_bytes (content->kind) ? TKS_AXIS_BYTES
                                                                               : TKS_AXIS_PERCENT,
                                    &self->y, 2.4 * line);
  /* A streamgraph has no baseline to measure from. */
  if (content->kind == TKS_CHART_STREAM)
    self->y_ticks.n_ticks = 0;
  self->y_labels = (TksRect){ area.x, top, MAX (widest_label (canvas, &self->y_ticks), 2.6 * line),
                              bottom - top };

  double left = area.x + self->y_labels.width + 8;
  self->plot = (TksRect){ left, top, MAX (area.x + area.width - left, 1), bottom - top };
  self->marker_lane = (TksRect){ left, area.y, self->plot.width, line };
  self->x_labels = (TksRect){ left, bottom + 4, self->plot.width, line };
  self->x = tks_scale_for_span (shown_range (content), &self->plot);
  self->x_ticks = tks_ticks_choose_horizontal (
      content->series->is_untimed ? TKS_AXIS_COUNT : TKS_AXIS_TIME, &self->x, canvas);
}

void
tks_area_layout_clear (TksAreaLayout *self)
{
  tks_column_clear (&self->band_peaks);
  tks_column_clear (&self->curve_values);
}

static double
factor_of (const TksAreaLayout *self, gsize point, gsize band)
{
  if (self->content.kind == TKS_CHART_NORMALISED)
    return 100 / (double) MAX (self->content.series->totals[point], 1);
  return self->content.kind == TKS_CHART_SHAPES ? 100 / (double) MAX (self->band_peaks.at[band], 1)
                                                : 1;
}

double
tks_area_get_value (const TksAreaLayout *self, gsize point, gsize band)
{
  return (double) tks_series_get (self->content.series, point, band)
         * factor_of (self, point, band);
}

double
tks_area_get_base (const TksAreaLayout *self, gsize point)
{
  return self->content.kind == TKS_CHART_STREAM
             ? (self->y.end - (double) self->content.series->totals[point]) / 2
             : 0;
}

TksCurve
tks_area_get_curve (const TksAreaLayout *self, gsize band)
{
  const TksSeries *series = self->content.series;
  for (gsize point = 0; point < series->n_points; point++)
    self->curve_values.at[point] = tks_series_get (series, point, band);
  return (TksCurve){ series->times,         1,
                     self->curve_values.at, 1,
                     series->n_points,      factor_of (self, 0, band) };
}

gboolean
tks_area_get_legend_entry (const TksAreaLayout *self, gsize index, TksRect *entry)
{
  double width = floor (self->legend.width / self->legend_columns);
  gsize column = index / self->legend_rows;

  *entry = (TksRect){ self->legend.x + (double) column * width,
                      self->legend.y
                          + (double) (index % self->legend_rows) * self->legend_row_height,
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
  double height = tks_scale_from_px (&self->y, y) - (1 - share) * tks_area_get_base (self, near)
                  - share * tks_area_get_base (self, far);
  double reach = LINE_REACH_PX * tks_scale_get_resolution (&self->y);
  guint32 nearest_line = TKS_NONE;

  if (height < 0
      || (far == near && fabs (x - near_x) > (series->n_points == 1 ? TKS_LONE_CENSUS_PX : 1)))
    return TKS_NONE;
  for (guint32 band = (guint32) series->bands.len; band-- > 0;)
    {
      double value = (1 - share) * tks_area_get_value (self, near, band)
                     + share * tks_area_get_value (self, far, band);

      if (tks_chart_kind_is_stacked (self->content.kind))
        {
          height -= value;
          if (height < 0)
            return band;
        }
      else if (fabs (height - value) <= reach)
        {
          reach = fabs (height - value);
          nearest_line = band;
        }
    }
  return nearest_line;
}

guint32
tks_area_hit_band (const TksAreaLayout *self, double x, double y)
{
  TksRect entry;

  if (tks_rect_contains (&self->plot, x, y) && self->content.series->n_points > 0)
    return hit_plot (self, x, y);
  for (guint32 band = 0; band < self->content.series->bands.len; band++)
    if (tks_area_get_legend_entry (self, self->n_gauges + band, &entry)
        && tks_rect_contains (&entry, x, y))
      return band;
  return TKS_NONE;
}
