#include "chart/tks-strip.h"

#include "base/tks-units.h"
#include "chart/tks-axis.h"
#include "chart/tks-curve.h"
#include "chart/tks-marker-paint.h"

#include <glib/gi18n.h>

#define MARGIN 12

typedef struct
{
  double running;
  double collecting;
  double heap;
} Shares;

double
tks_strip_get_height (const TksCanvas *canvas)
{
  return round (4.2 * canvas->line_height);
}

void
tks_strip_scales_add (TksStripScales *self, const TksRun *run)
{
  TksSpan span = tks_run_get_span (run);
  TksGauge readings = tks_activity_list_readings (run);

  self->length_ns = MAX (self->length_ns, span.end_ns - span.start_ns);
  self->has_markers |= run->markers.len > 0;
  for (gsize i = 0; i < readings.len; i++)
    self->peak_bytes = MAX (self->peak_bytes, readings.at[i].bytes);
  tks_column_clear (&readings);
}

static double
share_of_shared (guint64 own, guint64 shared)
{
  return own < shared ? (double) own / (double) shared : 1;
}

TksStripLayout
tks_strip_layout (const TksCanvas *canvas, const TksRun *run, const TksStripScales *shared,
                  double width)
{
  double line = canvas->line_height;
  double height = tks_strip_get_height (canvas);
  TksStripScales own = { 0 };

  if (shared->length_ns + shared->peak_bytes > 0)
    tks_strip_scales_add (&own, run);

  TksStripLayout layout = {
    .lane = { MARGIN, 2,
              MAX (
                  round ((width - 2 * MARGIN) * share_of_shared (own.length_ns, shared->length_ns)),
                  1),
              run->markers.len > 0 || shared->has_markers ? line : 6 },
    .heap_height = share_of_shared (own.peak_bytes, shared->peak_bytes),
  };
  double top = layout.lane.y + layout.lane.height;

  layout.axis = (TksRect){ MARGIN, height - line - 3, layout.lane.width, line + 2 };
  layout.plot = (TksRect){ MARGIN, top, layout.lane.width, layout.axis.y - top };
  layout.scale = tks_scale_for_span (tks_run_get_span (run), &layout.plot);
  return layout;
}

static Shares
shares_at (const TksActivity *activity, const TksRect *plot, double x)
{
  double slices_per_px = TKS_ACTIVITY_SLICES / plot->width;
  int first = CLAMP ((int) ((x - plot->x) * slices_per_px), 0, TKS_ACTIVITY_SLICES - 1);
  int end = CLAMP ((int) ((x + 1 - plot->x) * slices_per_px), first + 1, TKS_ACTIVITY_SLICES);
  Shares shares = { .heap = (double) NAN };

  for (int slice = first; slice < end; slice++)
    {
      shares.running += (double) activity->running[slice] / (end - first);
      shares.collecting += (double) activity->collecting[slice] / (end - first);
      shares.heap = fmax (shares.heap, (double) activity->heap[slice]);
    }
  shares.running = MIN (shares.running, 1);
  shares.collecting = MIN (shares.collecting, 1 - shares.running);
  return shares;
}

static void
paint_activity (TksCanvas *canvas, const TksStripLayout *layout, const TksActivity *activity)
{
  const TksRect *plot = &layout->plot;
  double bottom = plot->y + plot->height;

  for (int column = 0; column < plot->width; column++)
    {
      double x = plot->x + column;
      Shares shares = shares_at (activity, plot, x);
      double running = round (shares.running * plot->height);
      double busy = round ((shares.running + shares.collecting) * plot->height);

      tks_canvas_fill (canvas, (TksRect){ x, bottom - running, 1, running }, canvas->theme.running,
                       1);
      tks_canvas_fill (canvas, (TksRect){ x, bottom - busy, 1, busy - running },
                       canvas->theme.collecting, 1);
    }

  for (int column = 0; column < plot->width; column++)
    {
      double heap = shares_at (activity, plot, plot->x + column).heap;
      if (!isnan (heap))
        cairo_line_to (canvas->cr, plot->x + column + 0.5,
                       bottom - 1.5 - heap * layout->heap_height * (plot->height - 4));
    }
  tks_canvas_set_colour (canvas, canvas->theme.heap, 1);
  cairo_set_line_width (canvas->cr, 1.5);
  cairo_set_line_join (canvas->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (canvas->cr);
}

void
tks_strip_paint (TksCanvas *canvas, const TksStripLayout *layout, const TksRun *run,
                 const TksActivity *activity)
{
  TksTicks ticks = tks_ticks_choose_horizontal (TKS_AXIS_TIME, &layout->scale, canvas);
  TksRect tick_marks = { .y = layout->axis.y, .height = 2 };

  tks_canvas_fill (canvas, layout->plot, canvas->theme.text, 0.06);
  if (activity != NULL)
    paint_activity (canvas, layout, activity);
  tks_gaps_paint (canvas, run, &layout->scale, layout->plot);
  tks_markers_paint (canvas, &run->markers, &layout->scale, layout->lane, layout->plot);
  tks_axis_paint_horizontal (canvas, &ticks, &layout->scale, layout->axis, &tick_marks);
}

void
tks_selection_paint (TksCanvas *canvas, const TksScale *scale, TksRect plot, TksSpan selection)
{
  double right = plot.x + plot.width;
  double edges[] = {
    round (CLAMP (tks_scale_to_px (scale, (double) selection.start_ns), plot.x, right)),
    round (CLAMP (tks_scale_to_px (scale, (double) selection.end_ns), plot.x, right)),
  };

  tks_canvas_fill (canvas, (TksRect){ plot.x, plot.y, edges[0] - plot.x, plot.height },
                   canvas->theme.background, 0.68);
  tks_canvas_fill (canvas, (TksRect){ edges[1], plot.y, right - edges[1], plot.height },
                   canvas->theme.background, 0.68);
  tks_canvas_set_colour (canvas, canvas->theme.accent, 1);
  cairo_set_line_width (canvas->cr, 2);
  cairo_rectangle (canvas->cr, edges[0], plot.y + 1, edges[1] - edges[0], plot.height - 2);
  cairo_stroke (canvas->cr);
  for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
    tks_canvas_rounded_box (
        canvas, (TksRect){ edges[i] - 3, plot.y + round (plot.height / 2) - 8, 6, 16 }, 3);
  cairo_fill (canvas->cr);
}

void
tks_strip_describe (const TksCanvas *canvas, const TksStripLayout *layout, const TksRun *run,
                    const TksActivity *activity, double x, TksCard *card)
{
  Shares shares = shares_at (activity, &layout->plot, floor (x));

  guint64 time_ns = tks_scale_time_at (&layout->scale, x);
  gboolean is_logged = tks_run_get_elapsed (run, (TksSpan){ time_ns - (time_ns > 0), time_ns + 1 })
                       > 0;
  TksGauge readings = tks_activity_list_readings (run);

  card->title = tks_format_instant ((double) time_ns, tks_scale_get_resolution (&layout->scale));
  if (!is_logged)
    card->subtitle = g_strdup (_ ("Nothing was logged at this time"));
  else if (!activity->has_running && run->format == TKS_FORMAT_EVENTLOG)
    card->subtitle = g_strdup (_ ("+RTS -ls records when threads run"));
  if (is_logged && activity->has_running)
    tks_card_add (card, _ ("Running"), tks_format_share (shares.running), &canvas->theme.running);
  if (is_logged && activity->has_collecting)
    tks_card_add (card, _ ("Collecting garbage"), tks_format_share (shares.collecting),
                  &canvas->theme.collecting);
  tks_card_add_reading (card, _ ("Live heap"), &readings, time_ns, &canvas->theme.heap);
  tks_column_clear (&readings);
  tks_markers_describe (&run->markers, &layout->scale, x, card);
}
