#include "chart/tks-marker-paint.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

#define HATCH_SPACING_PX 8
#define MIN_LINE_SPACING 8
#define NEAR_PX 4

/* The markers that fall into one column of pixels. */
typedef struct
{
  double x;
  gsize first;
  gsize count;
} Cluster;

typedef TKS_COLUMN (Cluster) Clusters;

static Clusters
cluster_by_pixel (const TksMarkers *markers, const TksScale *scale)
{
  TksRows rows = tks_rows_within (markers, ((TksSpan){ tks_scale_time_at (scale, scale->start_px),
                                                       tks_scale_time_at (scale, scale->end_px) }));
  Clusters clusters = { 0 };

  for (gsize first = rows.first; first < rows.end;)
    {
      double x = MIN (floor (tks_scale_to_px (scale, (double) markers->at[first].time_ns)),
                      scale->end_px - 1);
      gsize end = tks_column_count_until (
          markers, MAX (tks_scale_time_at (scale, x + 1), markers->at[first].time_ns));

      tks_column_append (&clusters, (Cluster){ x, first, end - first });
      first = end;
    }
  return clusters;
}

static void
paint_density (TksCanvas *canvas, const Cluster *cluster, gsize max_count, TksRect lane)
{
  double share = log1p ((double) cluster->count) / log1p ((double) max_count);
  double height = round (lane.height * (0.25 + 0.35 * share));

  tks_canvas_fill (canvas, (TksRect){ cluster->x, lane.y + lane.height - height, 1, height },
                   canvas->theme.dim_text, 0.3 + 0.5 * share);
}

static void
paint_line (TksCanvas *canvas, double x, TksRect lane, TksRect plot)
{
  tks_canvas_fill (canvas, (TksRect){ x, lane.y + 2, 1, lane.height - 2 }, canvas->theme.dim_text,
                   1);
  tks_canvas_fill (canvas, (TksRect){ x, plot.y, 1, plot.height }, canvas->theme.text, 0.35);
}

void
tks_markers_paint (TksCanvas *canvas, const TksMarkers *markers, const TksScale *scale,
                   TksRect lane, TksRect plot)
{
  Clusters clusters = cluster_by_pixel (markers, scale);
  gboolean are_dense = (double) clusters.len * 3 * MIN_LINE_SPACING > plot.width;
  gsize max_count = 1;

  for (gsize i = 0; i < clusters.len; i++)
    max_count = MAX (max_count, clusters.at[i].count);
  for (gsize i = 0; i < clusters.len; i++)
    {
      const Cluster *cluster = &clusters.at[i];
      double next_x = i + 1 < clusters.len ? cluster[1].x : lane.x + lane.width + 3;
      TksRect label = { cluster->x + 4, lane.y, next_x - cluster->x - 7, lane.height };
      gboolean has_room = label.width >= 1.8 * canvas->line_height;

      if (has_room || !are_dense)
        paint_line (canvas, cluster->x, lane, plot);
      else
        paint_density (canvas, cluster, max_count, lane);
      if (has_room)
        tks_canvas_text (canvas, markers->at[cluster->first + cluster->count - 1].text, label,
                         canvas->theme.dim_text, TKS_TEXT_PLAIN);
    }
  tks_column_clear (&clusters);
}

static void
describe (const TksMarkers *markers, gboolean are_messages, const TksScale *scale, double x,
          TksCard *card)
{
  TksRows rows = tks_rows_within (markers,
                                  tks_scale_span_between (scale, x - NEAR_PX, x + NEAR_PX));
  gsize count = rows.end - rows.first;

  if (count == 1)
    tks_card_add (card, are_messages ? _ ("Message") : _ ("Marker"),
                  g_strdup (markers->at[rows.first].text), NULL);
  else if (count > 1)
    {
      g_autofree char *number = tks_format_count (count);
      g_autofree char *label = g_strdup_printf (are_messages
                                                    ? ngettext ("%s message", "%s messages", count)
                                                    : ngettext ("%s marker", "%s markers", count),
                                                number);
      tks_card_add (
          card, label,
          g_strdup_printf ("%s … %s", markers->at[rows.first].text, markers->at[rows.end - 1].text),
          NULL);
    }
}

void
tks_markers_describe (const TksMarkers *markers, const TksScale *scale, double x, TksCard *card)
{
  describe (markers, FALSE, scale, x, card);
}

void
tks_messages_describe (const TksMarkers *messages, const TksScale *scale, double x, TksCard *card)
{
  describe (messages, TRUE, scale, x, card);
}

void
tks_gaps_paint (TksCanvas *canvas, const TksRun *run, const TksScale *scale, TksRect plot)
{
  tks_column_foreach (gap, &run->gaps)
    {
      double left = floor (MAX (tks_scale_to_px (scale, (double) gap->start_ns), plot.x));
      double right = ceil (
          MIN (tks_scale_to_px (scale, (double) gap->end_ns), plot.x + plot.width));
      TksRect area = { left, plot.y, right - left, plot.height };

      if (area.width <= 0)
        continue;
      tks_canvas_clip (canvas, area);
      tks_canvas_fill (canvas, area, canvas->theme.background, 1);
      for (int step = 0; step < area.width + area.height; step += HATCH_SPACING_PX)
        {
          cairo_move_to (canvas->cr, left + step, area.y);
          cairo_rel_line_to (canvas->cr, -area.height, area.height);
        }
      tks_canvas_set_colour (canvas, canvas->theme.text, 0.15);
      cairo_set_line_width (canvas->cr, 1);
      cairo_stroke (canvas->cr);
      if (area.width > 6 * canvas->line_height)
        tks_canvas_text (canvas, _ ("Not logged"), area, canvas->theme.dim_text, TKS_TEXT_CENTRE);
      cairo_restore (canvas->cr);
    }
}
