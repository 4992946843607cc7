#include "chart/timeline/tks-timeline.h"

#include "base/tks-units.h"
#include "chart/timeline/tks-level-row.h"
#include "chart/tks-axis.h"
#include "chart/tks-marker-paint.h"

#include <glib/gi18n.h>

#define MARGIN 12
#define NAMES_IN_LINES 10.5

/* Pinned rows beyond this many scroll like the rest, which would otherwise have no room. */
#define MAX_FIXED_ROWS 6

void
tks_timeline_init (TksTimeline *self)
{
  *self = (TksTimeline){ .picked = TKS_NO_ROW };
}

void
tks_timeline_clear (TksTimeline *self)
{
  tks_column_clear (&self->offered);
  tks_column_clear (&self->pinned);
  tks_column_clear (&self->rows);
  tks_column_clear (&self->tops);
  tks_column_clear (&self->boxes);
}

static void
add_row (TksTimeline *self, TksRow row)
{
  guint tenths = row.kind == TKS_ROW_ACTIVITY ? 26 : tks_row_has_levels (row) ? 22 : 14;

  tks_column_append (&self->rows, row);
  tks_column_append (&self->tops, *tks_column_last (&self->tops) + tenths);
}

static void
add_to_group (TksTimeline *self, TksRowGroup group, TksRow row)
{
  if (self->group_sizes[group]++ == 0)
    add_row (self, (TksRow){ TKS_ROW_HEADING, group });
  if (!self->is_folded[group])
    add_row (self, row);
}

/* A server makes a thread for each request, and those of other times would bury the rest. */
static gboolean
is_alive (const TksTimeline *self, TksRow row)
{
  const TksTrack *track = row.kind == TKS_ROW_THREAD
                              ? &self->schedule->threads.by_id.at[row.index].track
                              : NULL;

  return track == NULL
         || (track->start_ns <= self->range.end_ns && track->end_ns >= self->range.start_ns)
         || tks_row_equal (row, self->picked);
}

void
tks_timeline_arrange (TksTimeline *self)
{
  self->rows.len = self->tops.len = 0;
  memset (self->group_sizes, 0, sizeof self->group_sizes);
  tks_column_append (&self->tops, 0);
  for (gsize i = 0; i < self->pinned.len; i++)
    add_row (self, self->pinned.at[i]);
  self->n_fixed = MIN (self->rows.len, MAX_FIXED_ROWS);
  for (gsize i = 0; i < self->offered.len; i++)
    if (is_alive (self, self->offered.at[i])
        && tks_row_list_find (&self->pinned, self->offered.at[i]) == TKS_NONE)
      add_to_group (self, tks_row_get_group (self->offered.at[i]), self->offered.at[i]);
  if (self->schedule != NULL && !self->schedule->has_histories
      && tks_runtime_has_runs (&self->schedule->run->runtime))
    add_row (self, (TksRow){ TKS_ROW_HEADING, TKS_GROUP_THREADS });
}

gboolean
tks_timeline_needs_threads (const TksTimeline *self)
{
  const TksRowBox *last = self->boxes.len > 0 ? tks_column_last (&self->boxes) : NULL;

  for (gsize i = 0; i < self->pinned.len; i++)
    if (self->pinned.at[i].kind == TKS_ROW_THREAD)
      return TRUE;
  /* They come last, so the end of the rows is where they would be. */
  return self->picked.kind == TKS_ROW_THREAD
         || (last != NULL && !self->is_folded[TKS_GROUP_THREADS]
             && (tks_row_get_group (last->row) == TKS_GROUP_THREADS
                 || self->scroll_px + self->page_px >= self->full_px));
}

void
tks_timeline_toggle (TksTimeline *self, TksRow row)
{
  TksRowList *pinned = &self->pinned;
  guint32 index = tks_row_list_find (pinned, row);

  if (row.kind == TKS_ROW_HEADING)
    self->is_folded[row.index] = !self->is_folded[row.index];
  else if (index == TKS_NONE)
    tks_column_append (pinned, row);
  else
    memmove (pinned->at + index, pinned->at + index + 1, (--pinned->len - index) * sizeof row);
  tks_timeline_arrange (self);
}

static double
top_of (const TksTimeline *self, const TksCanvas *canvas, gsize index)
{
  return round ((double) self->tops.at[index] * canvas->line_height / 10);
}

void
tks_timeline_reveal (TksTimeline *self, const TksCanvas *canvas, TksRow row)
{
  if (row.kind != TKS_ROW_HEADING && tks_row_list_find (&self->rows, row) == TKS_NONE)
    {
      self->is_folded[tks_row_get_group (row)] = FALSE;
      tks_timeline_arrange (self);
    }

  guint32 index = tks_row_list_find (&self->rows, row);
  if (index == TKS_NONE || index < self->n_fixed)
    return;

  double fixed_px = top_of (self, canvas, self->n_fixed);
  self->scroll_px = MIN (
      MAX (self->scroll_px, top_of (self, canvas, index + 1) - fixed_px - self->page_px),
      top_of (self, canvas, index) - fixed_px);
}

static void
add_boxes (TksTimeline *self, const TksCanvas *canvas, gsize first, gsize end, double shift_px,
           TksRect clip)
{
  for (gsize i = first; i < end; i++)
    {
      double top = top_of (self, canvas, i);
      TksRect rect = { 0, self->plot.y + top - shift_px, clip.width,
                       top_of (self, canvas, i + 1) - top };

      if (rect.y >= clip.y + clip.height)
        break;
      tks_column_append (&self->boxes, (TksRowBox){ self->rows.at[i], rect, clip });
    }
}

void
tks_timeline_layout (TksTimeline *self, const TksCanvas *canvas, double width, double height)
{
  double names_px = round (NAMES_IN_LINES * canvas->line_height);

  self->axis = (TksRect){ names_px, 0, MAX (width - names_px - MARGIN, 1),
                          canvas->line_height + 6 };
  self->plot = (TksRect){ names_px, self->axis.height, self->axis.width,
                          MAX (height - self->axis.height, 1) };
  self->scale = tks_scale_for_span (self->range, &self->plot);
  self->boxes.len = 0;
  if (self->tops.len == 0)
    return;

  double fixed_px = top_of (self, canvas, self->n_fixed);
  self->page_px = MAX (self->plot.height - fixed_px, 1);
  self->full_px = MAX (top_of (self, canvas, self->rows.len) - fixed_px, self->page_px);
  self->scroll_px = CLAMP (round (self->scroll_px), 0, self->full_px - self->page_px);

  gsize first = tks_column_count_until (&self->tops, (guint64) ((self->scroll_px + fixed_px) * 10
                                                                / canvas->line_height))
                - 1;
  add_boxes (self, canvas, 0, self->n_fixed, 0, (TksRect){ 0, self->plot.y, width, fixed_px });
  add_boxes (self, canvas, MAX (first, self->n_fixed), self->rows.len, self->scroll_px,
             (TksRect){ 0, self->plot.y + fixed_px, width, self->page_px });
}

static const TksMarkers *
markers_of (const TksTimeline *self, TksRow row)
{
  if (row.kind == TKS_ROW_MARKERS)
    return &self->schedule->run->markers;
  return row.kind == TKS_ROW_MESSAGES ? &self->schedule->run->messages : NULL;
}

static void
paint_heading (const TksTimeline *self, TksCanvas *canvas, const TksRowBox *box, const char *title)
{
  gboolean is_folded = self->is_folded[box->row.index];
  TksRect text = { MARGIN + 12, box->rect.y + 2, self->plot.x - MARGIN - 14, box->rect.height - 2 };
  cairo_t *cr = canvas->cr;

  tks_canvas_fill (canvas, (TksRect){ 0, text.y, box->rect.width, text.height - 1 },
                   tks_colour_mix (canvas->theme.background, canvas->theme.text, 0.05), 1);
  tks_canvas_text (canvas, title, text, canvas->theme.text, TKS_TEXT_BOLD);
  if (is_folded || box->row.index == TKS_GROUP_THREADS)
    {
      gsize n_rows = self->group_sizes[box->row.index];
      g_autofree char *number = tks_format_count (n_rows);
      g_autofree char *count = n_rows > 0 ? g_strdup_printf (
                                   ngettext ("%s track", "%s tracks", n_rows), number)
                                          : g_strdup (is_folded ? "" : _ ("Working them out…"));

      tks_canvas_text (canvas, count,
                       (TksRect){ self->plot.x, text.y, self->plot.width, text.height },
                       canvas->theme.dim_text, TKS_TEXT_PLAIN);
    }

  cairo_translate (cr, MARGIN + 3, text.y + text.height / 2);
  cairo_rotate (cr, is_folded ? 0 : G_PI_2);
  cairo_move_to (cr, -2, -3.5);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 3.5);
  tks_canvas_set_colour (canvas, canvas->theme.dim_text, 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
}

static void
paint_row (const TksTimeline *self, TksCanvas *canvas, const TksRowBox *box, const char *title)
{
  TksRect area = { self->plot.x, box->rect.y + 2, self->plot.width, box->rect.height - 3 };
  TksRect name = { MARGIN + 12, area.y, self->plot.x - MARGIN - 12 - canvas->line_height - 4,
                   area.height };

  if (markers_of (self, box->row) != NULL)
    tks_markers_paint (canvas, markers_of (self, box->row), &self->scale, area,
                       (TksRect){ .width = area.width });
  else if (tks_row_has_levels (box->row))
    {
      g_autofree char *top = tks_level_row_paint (box->row, &self->schedule->run->runtime, canvas,
                                                  &self->scale, area);
      /* Translators: the highest value that a track shows. */
      g_autofree char *note = g_strdup_printf (_ ("up to %s"), top);

      name.height /= 2;
      tks_canvas_text (
          canvas, note,
          (TksRect){ name.x, name.y + name.height, self->plot.x - name.x, name.height },
          canvas->theme.dim_text, TKS_TEXT_PLAIN);
    }
  else
    tks_state_row_paint (box->row, self->schedule, canvas, &self->scale, area);
  tks_canvas_text (canvas, title, name, canvas->theme.text, TKS_TEXT_PLAIN);
}

void
tks_timeline_paint (const TksTimeline *self, TksCanvas *canvas)
{
  TksTicks ticks = tks_ticks_choose_horizontal (TKS_AXIS_TIME, &self->scale, canvas);

  if (self->schedule == NULL)
    return;
  tks_axis_paint_horizontal (canvas, &ticks, &self->scale, self->axis, &self->plot);
  for (gsize i = 0; i < self->boxes.len; i++)
    {
      const TksRowBox *box = &self->boxes.at[i];
      g_autofree char *title = tks_row_dup_title (box->row, self->schedule);

      tks_canvas_clip (canvas, box->clip);
      (box->row.kind == TKS_ROW_HEADING ? paint_heading : paint_row) (self, canvas, box, title);
      cairo_restore (canvas->cr);
    }
  tks_gaps_paint (canvas, self->schedule->run, &self->scale, self->plot);
  if (self->rows.len == 0)
    tks_canvas_text (canvas, _ ("No track has such a name"), self->plot, canvas->theme.dim_text,
                     TKS_TEXT_CENTRE);
}

static void
paint_pin (TksCanvas *canvas, double x, double y, TksColour colour)
{
  cairo_t *cr = canvas->cr;
  double unit = canvas->line_height / 16;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, unit, unit);
  cairo_rotate (cr, G_PI_4);
  cairo_rectangle (cr, -2.2, -5.5, 4.4, 6);
  cairo_rectangle (cr, -4, 0, 8, 1.8);
  cairo_rectangle (cr, -0.6, 1.8, 1.2, 4.5);
  tks_canvas_set_colour (canvas, colour, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
paint_mark (const TksTimeline *self, TksCanvas *canvas)
{
  double left = floor (
      CLAMP (tks_scale_to_px (&self->scale, (double) self->mark.start_ns), -9, 1e5));
  double right = MAX (
      ceil (CLAMP (tks_scale_to_px (&self->scale, (double) self->mark.end_ns), -9, 1e5)), left + 1);
  TksRect band = { left, self->plot.y, right - left, self->plot.height };

  tks_canvas_clip (canvas, self->plot);
  tks_canvas_fill (canvas, band, canvas->theme.accent, 0.1);
  tks_canvas_fill (canvas, (TksRect){ left - 1, band.y, 1, band.height }, canvas->theme.accent, 1);
  tks_canvas_fill (canvas, (TksRect){ right, band.y, 1, band.height }, canvas->theme.accent, 1);
  cairo_restore (canvas->cr);
}

void
tks_timeline_paint_marks (const TksTimeline *self, TksCanvas *canvas, const TksRowBox *hovered)
{
  if (self->has_mark)
    paint_mark (self, canvas);
  for (gsize i = 0; i < self->boxes.len; i++)
    {
      const TksRowBox *box = &self->boxes.at[i];
      gboolean is_pinned = tks_row_list_find (&self->pinned, box->row) != TKS_NONE;

      tks_canvas_clip (canvas, box->clip);
      if (tks_row_equal (box->row, self->picked))
        tks_canvas_fill (canvas,
                         (TksRect){ 0, box->rect.y + 1, self->plot.x - 2, box->rect.height - 1 },
                         canvas->theme.accent, 0.18);
      if (is_pinned || (box == hovered && box->row.kind != TKS_ROW_HEADING))
        paint_pin (canvas, self->plot.x - canvas->line_height / 2 - 4,
                   box->rect.y + 0.7 * canvas->line_height,
                   is_pinned ? canvas->theme.accent : canvas->theme.dim_text);
      cairo_restore (canvas->cr);
    }
}

const TksRowBox *
tks_timeline_hit (const TksTimeline *self, double y)
{
  for (gsize i = 0; i < self->boxes.len; i++)
    if (tks_rect_contains (&self->boxes.at[i].rect, 0, y)
        && tks_rect_contains (&self->boxes.at[i].clip, 0, y))
      return &self->boxes.at[i];
  return NULL;
}

gboolean
tks_timeline_has_pin_at (const TksTimeline *self, const TksCanvas *canvas, double x)
{
  return x < self->plot.x && x >= self->plot.x - canvas->line_height - 8;
}

TksSpan
tks_timeline_get_time_at (const TksTimeline *self, double x)
{
  guint64 start_ns = MIN (tks_scale_time_at (&self->scale, floor (x)), G_MAXUINT64 - 1);
  return (TksSpan){ start_ns, MAX (tks_scale_time_at (&self->scale, floor (x) + 1), start_ns + 1) };
}

void
tks_timeline_describe (const TksTimeline *self, const TksTheme *theme, TksRow row, TksSpan range,
                       TksCard *card)
{
  card->title = tks_row_dup_title (row, self->schedule);
  if (markers_of (self, row) != NULL)
    {
      TksRows rows = tks_rows_within (markers_of (self, row), range);
      tks_card_add (card, _ ("Count"), tks_format_count (rows.end - rows.first), NULL);
    }
  else if (tks_row_has_levels (row))
    tks_level_row_describe (row, &self->schedule->run->runtime, theme, range, card);
  else if (row.kind != TKS_ROW_HEADING)
    tks_state_row_describe (row, self->schedule, theme, range, card);
}

void
tks_timeline_describe_pixel (const TksTimeline *self, const TksTheme *theme, TksRow row, double x,
                             TksCard *card)
{
  TksSpan range = tks_timeline_get_time_at (self, x);
  TksStretch stretch;

  if (tks_state_row_hit (row, self->schedule, range, &stretch) && stretch.start_ns <= range.start_ns
      && stretch.end_ns >= range.end_ns)
    {
      tks_stretch_describe (row, self->schedule, theme, &stretch, card);
      return;
    }
  if (markers_of (self, row) != NULL)
    {
      card->title = tks_row_dup_title (row, self->schedule);
      (row.kind == TKS_ROW_MARKERS ? tks_markers_describe : tks_messages_describe) (
          markers_of (self, row), &self->scale, x, card);
    }
  else
    tks_timeline_describe (self, theme, row, range, card);
  card->subtitle = tks_format_instant ((double) range.start_ns,
                                       tks_scale_get_resolution (&self->scale));
}
