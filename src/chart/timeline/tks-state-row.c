#include "chart/timeline/tks-state-row.h"

#include "base/tks-units.h"
#include "eventlog/tks-event-names.h"

#include <glib/gi18n.h>

/* With more tracks than this in a row, its columns are wider, which bounds the cost. */
#define LAYERS_PER_PIXEL 16

/* The edge of a column may move by one part in so many of its width, where that saves work. */
#define EDGE_SLACK 8

#define MIN_BOX_PX 5
#define MAX_CANDIDATES 64

typedef struct
{
  float of_state[TKS_MAX_STATES];
} Shares;

typedef TKS_COLUMN (TksStretch) Stretches;

/* The activity row has two layers for each capability, and is full when they all are. */
static double
count_members (TksRow row, const TksLayers *layers)
{
  return row.kind == TKS_ROW_ACTIVITY ? (double) layers->len / 2 : 1;
}

static guint64
edge_at (const TksScale *scale, double px)
{
  return tks_round_amount (floor (tks_scale_from_px (scale, px)));
}

/* Also lists the stretches that are wide enough to be told apart, unless @boxes is NULL. */
static void
sample_layer (TksLayer layer, const TksScale *scale, int step_px, float weight, Shares *columns,
              int n_columns, Stretches *boxes)
{
  TksTrackReader reader = tks_track_read (layer.track);
  double min_box_ns = MIN_BOX_PX * tks_scale_get_resolution (scale);
  guint64 from_ns = edge_at (scale, scale->start_px);
  guint64 boxed_until_ns = 0;
  guint64 before[TKS_MAX_STATES];
  guint64 after[TKS_MAX_STATES];

  tks_track_reader_total (&reader, from_ns, before);
  for (int i = 0; i < n_columns && !reader.is_done; i++)
    {
      guint64 to_ns = edge_at (scale, scale->start_px + (i + 1) * step_px);
      float *shares = columns[i].of_state + layer.first_state;
      TksStretch current = reader.stretch;

      if (current.start_ns <= from_ns && boxes != NULL && current.end_ns > boxed_until_ns
          && (double) (current.end_ns - current.start_ns) >= min_box_ns)
        {
          tks_column_append (boxes, current);
          tks_column_last (boxes)->state += (guint8) layer.first_state;
          boxed_until_ns = current.end_ns;
        }
      /* Several pixels can show the same nanosecond. */
      if (to_ns == from_ns)
        shares[current.state] += current.start_ns <= from_ns ? weight : 0;
      else if (current.start_ns < to_ns)
        {
          to_ns = tks_track_reader_snap (&reader, to_ns, (to_ns - from_ns) / EDGE_SLACK, after);

          float weight_per_ns = weight / (float) (to_ns - from_ns);

          for (guint state = 0; state < layer.track->n_states; state++)
            shares[state] += (float) (after[state] - before[state]) * weight_per_ns;
          memcpy (before, after, sizeof before);
        }
      from_ns = to_ns;
    }
}

static guint32
to_pixel (TksColour colour)
{
  return 0xff000000U | (guint32) (colour.red * 255 + 0.5) << 16
         | (guint32) (colour.green * 255 + 0.5) << 8 | (guint32) (colour.blue * 255 + 0.5);
}

/* Whatever happened at all gets a pixel if there is one to spare, so that it can be found. */
static void
stack_column (const Shares *shares, const guint32 *colours, guint n_states, guint32 *bottom,
              gssize stride, int height)
{
  float sum = 0;
  int y = 0;

  for (guint state = 0; state < n_states; state++)
    {
      sum += shares->of_state[state];
      for (int top = MIN (MAX ((int) (sum * (float) height + 0.5F), sum > 0), height); y < top; y++)
        bottom[-y * stride] = colours[state];
    }
}

/* Thousands of boxes take cairo several times as long as writing their pixels does. */
static void
paint_shares (TksCanvas *canvas, TksRect area, const Shares *columns, int n_columns, int step_px,
              const TksStateStyle *styles, guint n_states)
{
  int height = (int) area.height;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, n_columns, height);
  guint32 *pixels = (guint32 *) (gpointer) cairo_image_surface_get_data (image);
  gssize stride = cairo_image_surface_get_stride (image) / 4;
  guint32 colours[TKS_MAX_STATES];

  for (guint state = 0; state < n_states; state++)
    colours[state] = to_pixel (styles[state].colour);
  for (int i = 0; i < n_columns && pixels != NULL; i++)
    stack_column (&columns[i], colours, n_states, pixels + (height - 1) * stride + i, stride,
                  height);
  cairo_surface_mark_dirty (image);

  tks_canvas_clip (canvas, area);
  cairo_translate (canvas->cr, area.x, area.y);
  cairo_scale (canvas->cr, step_px, 1);
  cairo_set_source_surface (canvas->cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr), CAIRO_FILTER_NEAREST);
  cairo_paint (canvas->cr);
  cairo_restore (canvas->cr);
  cairo_surface_destroy (image);
}

static char *
dup_label (TksRow row, const TksSchedule *schedule, const TksStretch *stretch,
           const TksStateStyle *styles)
{
  if (row.kind == TKS_ROW_CAP && stretch->state == 0)
    return tks_thread_dup_name (&schedule->run->runtime, stretch->subject);
  if (row.kind == TKS_ROW_THREAD && stretch->state == TKS_THREAD_RUNNING)
    return tks_row_dup_title ((TksRow){ TKS_ROW_CAP, stretch->subject }, schedule);
  return row.kind == TKS_ROW_SPAN ? tks_row_dup_title (row, schedule)
                                  : g_strdup (styles[stretch->state].title);
}

static void
paint_boxes (TksRow row, const TksSchedule *schedule, TksCanvas *canvas, const TksScale *scale,
             TksRect area, const Stretches *boxes, const TksStateStyle *styles)
{
  for (gsize i = 0; i < boxes->len; i++)
    {
      const TksStretch *box = &boxes->at[i];
      double left = tks_scale_to_px (scale, (double) box->start_ns);
      double right = MIN (tks_scale_to_px (scale, (double) box->end_ns), scale->end_px);

      if (left > area.x && row.kind != TKS_ROW_THREAD)
        tks_canvas_fill (canvas, (TksRect){ floor (left), area.y, 1, area.height },
                         canvas->theme.background, 0.7);
      left = MAX (left, area.x);
      if (right - left < 3 * canvas->line_height)
        continue;

      g_autofree char *label = dup_label (row, schedule, box, styles);
      tks_canvas_text (canvas, label, (TksRect){ left + 5, area.y, right - left - 8, area.height },
                       tks_colour_for_text_on (styles[box->state].colour), TKS_TEXT_PLAIN);
    }
}

void
tks_state_row_paint (TksRow row, const TksSchedule *schedule, TksCanvas *canvas,
                     const TksScale *scale, TksRect area)
{
  TksLayers layers = tks_row_get_layers (row, schedule);
  int step_px = (int) (layers.len + LAYERS_PER_PIXEL - 1) / LAYERS_PER_PIXEL;
  int n_columns = (int) ceil (area.width / step_px);
  g_autofree Shares *columns = g_new0 (Shares, (gsize) n_columns + 1);
  TksStateStyle styles[TKS_MAX_STATES];
  guint n_states = tks_row_get_styles (row, &canvas->theme, styles);
  Stretches boxes = { 0 };

  for (gsize i = 0; i < layers.len; i++)
    sample_layer (layers.at[i], scale, step_px, (float) (1 / count_members (row, &layers)), columns,
                  n_columns, row.kind != TKS_ROW_ACTIVITY ? &boxes : NULL);
  paint_shares (canvas, area, columns, n_columns, step_px, styles, n_states);
  paint_boxes (row, schedule, canvas, scale, area, &boxes, styles);
  tks_column_clear (&boxes);
  tks_column_clear (&layers);
}

void
tks_state_row_describe (TksRow row, const TksSchedule *schedule, const TksTheme *theme,
                        TksSpan range, TksCard *card)
{
  TksLayers layers = tks_row_get_layers (row, schedule);
  TksStateStyle styles[TKS_MAX_STATES];
  guint n_states = tks_row_get_styles (row, theme, styles);
  double whole_ns = count_members (row, &layers)
                    * (double) MAX (tks_run_get_elapsed (schedule->run, range), 1);
  gboolean lacks_runs = tks_row_get_group (row) == TKS_GROUP_CAPS
                        && !tks_runtime_has_runs (&schedule->run->runtime);
  double sums[TKS_MAX_STATES] = { 0 };

  for (gsize i = 0; i < layers.len; i++)
    {
      guint64 totals[TKS_MAX_STATES];

      tks_track_measure (layers.at[i].track, tks_run_cover (schedule->run, range), totals);
      for (guint state = 0; state < layers.at[i].track->n_states; state++)
        sums[layers.at[i].first_state + state] += (double) totals[state];
    }
  for (guint state = 0; state < n_states; state++)
    if (sums[state] > 0 || (state == 0 && !lacks_runs))
      tks_card_add (card, styles[state].title, tks_format_share (sums[state] / whole_ns),
                    &styles[state].colour);
  if (tks_row_get_group (row) == TKS_GROUP_CAPS && !lacks_runs)
    tks_card_add (card, _ ("Idle"),
                  tks_format_share (MAX (1 - (sums[0] + sums[1] + sums[2]) / whole_ns, 0)),
                  &theme->background);
  tks_column_clear (&layers);
}

gboolean
tks_state_row_hit (TksRow row, const TksSchedule *schedule, TksSpan range, TksStretch *stretch)
{
  TksLayers layers = tks_row_get_layers (row, schedule);
  guint64 best_ns = 0;

  for (gsize i = 0; i < layers.len && row.kind != TKS_ROW_ACTIVITY; i++)
    {
      TksTrackReader reader = tks_track_read (layers.at[i].track);

      tks_track_reader_seek (&reader, range.start_ns);
      for (int n = 0; n < MAX_CANDIDATES && reader.stretch.start_ns < range.end_ns;
           n++, tks_track_reader_next (&reader))
        {
          TksSpan part = tks_span_clamp (
              (TksSpan){ reader.stretch.start_ns, reader.stretch.end_ns }, range);

          if (part.end_ns - part.start_ns <= best_ns)
            continue;
          best_ns = part.end_ns - part.start_ns;
          *stretch = reader.stretch;
          stretch->state += (guint8) layers.at[i].first_state;
        }
    }
  tks_column_clear (&layers);
  return best_ns > 0;
}

gboolean
tks_state_row_step (TksRow row, const TksSchedule *schedule, guint64 time_ns, gboolean goes_on,
                    TksStretch *stretch)
{
  TksLayers layers = tks_row_get_layers (row, schedule);
  gboolean is_found = FALSE;

  for (gsize i = 0; i < layers.len && row.kind != TKS_ROW_ACTIVITY; i++)
    {
      TksStretch next;

      if (!tks_track_find (layers.at[i].track, time_ns, goes_on, &next)
          || (is_found && (next.start_ns < stretch->start_ns) != goes_on))
        continue;
      *stretch = next;
      stretch->state += (guint8) layers.at[i].first_state;
      is_found = TRUE;
    }
  tks_column_clear (&layers);
  return is_found;
}

static void
add_times (TksCard *card, guint64 start_ns, guint64 end_ns, const char *length_title)
{
  tks_card_add (
      card, _ ("Starts at"),
      tks_format_instant ((double) start_ns, MIN ((double) (end_ns - start_ns) / 100, 1e6)), NULL);
  tks_card_add (card, length_title, tks_format_duration ((double) (end_ns - start_ns)), NULL);
}

static void
describe_pause (const TksSchedule *schedule, guint32 collection, TksCard *card)
{
  const TksRuntime *runtime = &schedule->run->runtime;
  const TksCollection *pause = &runtime->collections.at[collection];
  const TksStopper *stopper = &schedule->stoppers[collection];
  gboolean has_statistics = pause->generation != TKS_UNKNOWN_GENERATION;

  card->title = has_statistics
                    ? g_strdup_printf (_ ("Collection of generation %u"), pause->generation)
                    : g_strdup (_ ("Collection"));
  add_times (card, pause->start_ns, pause->end_ns, _ ("Collecting"));
  if (has_statistics)
    tks_card_add (card, _ ("Copied"), tks_format_bytes ((double) pause->copied_bytes), NULL);
  if (runtime->caps.len > 1)
    {
      tks_card_add (card, _ ("Wait before"),
                    tks_format_duration ((double) (pause->start_ns - pause->requested_ns)), NULL);
      tks_card_add (card, _ ("Last to stop"),
                    tks_row_dup_title ((TksRow){ TKS_ROW_CAP, stopper->cap }, schedule), NULL);
    }
  if (stopper->thread != 0)
    tks_card_add (card, _ ("Last thread"), tks_thread_dup_name (runtime, stopper->thread), NULL);
}

static char *
dup_status (guint status)
{
  const char *name = tks_stop_status_name (status);
  return name != NULL ? g_strdup (_ (name)) : g_strdup_printf ("%u", status);
}

void
tks_stretch_describe (TksRow row, const TksSchedule *schedule, const TksTheme *theme,
                      const TksStretch *stretch, TksCard *card)
{
  TksStateStyle styles[TKS_MAX_STATES];
  gboolean is_run = (row.kind == TKS_ROW_CAP || row.kind == TKS_ROW_THREAD) && stretch->state == 0;

  if (row.kind == TKS_ROW_PAUSES)
    {
      describe_pause (schedule, stretch->subject, card);
      return;
    }

  tks_row_get_styles (row, theme, styles);
  card->title = tks_row_dup_title (row, schedule);
  if (row.kind == TKS_ROW_SPAN)
    {
      TksUserSpan span = tks_user_spans_get (schedule->user_spans, stretch->subject);
      TksTrackReader pauses = tks_track_read (&schedule->pauses);
      guint64 gc_ns = tks_measure_collecting (&pauses, span.start_ns, span.end_ns);

      add_times (card, span.start_ns, span.end_ns,
                 span.is_closed ? _ ("Lasts") : _ ("Still open after"));
      tks_card_add (card, _ ("GC inside"), tks_format_duration ((double) gc_ns), NULL);
      if (span.thread != 0)
        tks_card_add (card, _ ("Started by"),
                      tks_thread_dup_name (&schedule->run->runtime, span.thread), NULL);
      return;
    }

  tks_card_add (card, styles[stretch->state].title,
                is_run ? dup_label (row, schedule, stretch, styles) : g_strdup (""),
                &styles[stretch->state].colour);
  add_times (card, stretch->start_ns, stretch->end_ns, _ ("Lasts"));
  if (stretch->detail != 0 && (is_run || row.kind == TKS_ROW_THREAD))
    tks_card_add (card, is_run ? _ ("Ends with") : _ ("Reason"), dup_status (stretch->detail),
                  NULL);
}
