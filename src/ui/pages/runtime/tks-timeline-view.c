#include "ui/pages/runtime/tks-timeline-view.h"

#include "base/tks-units.h"
#include "chart/tks-strip.h"
#include "ui/widgets/tks-range-strip.h"
#include "ui/widgets/tks-widgets.h"

#define MIN_DRAG_PX 4
#define CLICK_REACH_PX 2
#define WHEEL_STEP_PX 60

struct _TksTimelineView
{
  TksChart parent_instance;

  TksSession *session;
  TksSchedule *schedule;
  GtkAdjustment *adjustment;
  TksTimeline timeline;
  TksTimelinePick pick;

  gboolean is_panning;
  TksScale pan_origin;
  double drag_from_x; /* Equal, unless a range is being dragged out. */
  double drag_to_x;
};

G_DEFINE_FINAL_TYPE (TksTimelineView, tks_timeline_view, TKS_TYPE_CHART)

static guint picked_signal;
static guint activated_signal;
static guint laid_out_signal;

static void
on_scrolled (TksTimelineView *self)
{
  if (round (gtk_adjustment_get_value (self->adjustment)) == self->timeline.scroll_px)
    return;
  self->timeline.scroll_px = gtk_adjustment_get_value (self->adjustment);
  tks_chart_update (self);
}

static void
tks_timeline_view_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TksTimelineView *self = TKS_TIMELINE_VIEW (chart);
  const TksTimeline *timeline = &self->timeline;

  tks_timeline_layout (&self->timeline, canvas, width, height);
  gtk_adjustment_configure (self->adjustment, timeline->scroll_px, 0, timeline->full_px,
                            WHEEL_STEP_PX, timeline->page_px, timeline->page_px);
  g_signal_emit (self, laid_out_signal, 0);
}

static void
tks_timeline_view_paint (TksChart *chart, TksCanvas *canvas)
{
  tks_timeline_paint (&TKS_TIMELINE_VIEW (chart)->timeline, canvas);
}

static TksSpan
dragged_range (TksTimelineView *self)
{
  return tks_scale_span_between (&self->timeline.scale, self->drag_from_x, self->drag_to_x);
}

static void
tks_timeline_view_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer,
                                 TksCard *card)
{
  TksTimelineView *self = TKS_TIMELINE_VIEW (chart);
  const TksTimeline *timeline = &self->timeline;
  const TksRowBox *box = pointer.is_inside ? tks_timeline_hit (timeline, pointer.y) : NULL;

  tks_timeline_paint_marks (timeline, canvas, box);
  if (self->drag_from_x != self->drag_to_x)
    tks_selection_paint (canvas, &timeline->scale, timeline->plot, dragged_range (self));
  else if (box == NULL || box->row.kind == TKS_ROW_HEADING)
    return;
  else if (tks_rect_contains (&timeline->plot, pointer.x, pointer.y))
    {
      tks_canvas_fill (canvas,
                       (TksRect){ floor (pointer.x), timeline->plot.y, 1, timeline->plot.height },
                       canvas->theme.text, 0.4);
      tks_timeline_describe_pixel (timeline, &canvas->theme, box->row, pointer.x, card);
    }
  else if (!tks_timeline_has_pin_at (timeline, canvas, pointer.x))
    tks_timeline_describe (timeline, &canvas->theme, box->row, timeline->range, card);
}

void
tks_timeline_view_describe (TksTimelineView *self, TksCard *card)
{
  const TksTheme *theme = &tks_chart_get_canvas (self)->theme;
  const TksTimelinePick *pick = &self->pick;
  gboolean has_row = !tks_row_equal (pick->row, TKS_NO_ROW);

  if (pick->has_stretch && has_row)
    tks_stretch_describe (pick->row, self->schedule, theme, &pick->stretch, card);
  else if (pick->has_stretch)
    card->title = tks_format_instant ((double) pick->stretch.start_ns, 1);
  else if (has_row || self->timeline.offered.len > 0)
    {
      tks_timeline_describe (&self->timeline, theme,
                             has_row ? pick->row : self->timeline.offered.at[0],
                             self->timeline.range, card);
      card->subtitle = tks_session_describe_selection (self->session);
    }
}

static void
update (TksTimelineView *self)
{
  g_auto (TksCard) card = { 0 };

  tks_chart_update (self);
  tks_timeline_view_describe (self, &card);
  g_autofree char *text = tks_card_to_text (&card);
  tks_chart_set_description (self, text);
}

void
tks_timeline_view_set_session (TksTimelineView *self, TksSession *session)
{
  g_set_object (&self->session, session);
}

GtkAdjustment *
tks_timeline_view_get_adjustment (TksTimelineView *self)
{
  return self->adjustment;
}

/* Whether the picked stretch is the same one in the view's schedule as it was in @previous. */
static gboolean
keeps_stretch (TksTimelineView *self, const TksSchedule *previous)
{
  const TksSchedule *schedule = self->schedule;
  guint32 subject = self->pick.stretch.subject;
  gboolean is_gone =
      (self->pick.row.kind == TKS_ROW_PAUSES && subject >= schedule->run->runtime.collections.len)
      || (self->pick.row.kind == TKS_ROW_SPAN && subject >= schedule->user_spans->spans.len);

  return tks_run_is_growing (previous->run) && !is_gone
         && tks_span_equal (tks_timeline_view_get_extent (self), self->timeline.mark);
}

/* Rows are numbered afresh in each run. */
static void
carry_rows (TksTimelineView *self, const TksSchedule *previous)
{
  TksRowList *pinned = &self->timeline.pinned;
  TksRowList all = tks_timeline_list_rows (self->schedule, NULL);
  TksRow picked = tks_row_list_find_namesake (&all, self->schedule, self->pick.row, previous);
  gsize n_kept = 0;

  for (gsize i = 0; i < pinned->len; i++)
    {
      pinned->at[n_kept] = tks_row_list_find_namesake (&all, self->schedule, pinned->at[i],
                                                       previous);
      n_kept += !tks_row_equal (pinned->at[n_kept], TKS_NO_ROW);
    }
  pinned->len = n_kept;
  self->timeline.has_mark = self->pick.has_stretch = self->pick.has_stretch
                                                     && picked.kind == self->pick.row.kind
                                                     && keeps_stretch (self, previous);
  self->timeline.picked = self->pick.row = picked;
  tks_column_clear (&all);
}

void
tks_timeline_view_set_rows (TksTimelineView *self, TksSchedule *schedule, TksRowList *rows)
{
  g_autoptr (TksSchedule) previous = g_steal_pointer (&self->schedule);

  self->timeline.schedule = self->schedule = tks_schedule_ref (schedule);
  if (previous != NULL && previous->run != schedule->run)
    carry_rows (self, previous);
  tks_column_clear (&self->timeline.offered);
  self->timeline.offered = *rows;
  *rows = (TksRowList){ 0 };
  tks_timeline_arrange (&self->timeline);
  update (self);
}

void
tks_timeline_view_follow_selection (TksTimelineView *self)
{
  self->timeline.range = tks_session_get_shown_span (self->session);
  tks_timeline_arrange (&self->timeline);
  update (self);
}

gboolean
tks_timeline_view_needs_threads (TksTimelineView *self)
{
  return tks_timeline_needs_threads (&self->timeline);
}

TksTimelinePick
tks_timeline_view_get_pick (TksTimelineView *self)
{
  return self->pick;
}

TksSpan
tks_timeline_view_get_extent (TksTimelineView *self)
{
  const TksStretch *stretch = &self->pick.stretch;

  if (self->pick.row.kind == TKS_ROW_PAUSES)
    {
      const TksCollection *collection =
          &self->schedule->run->runtime.collections.at[stretch->subject];
      return (TksSpan){ collection->requested_ns, collection->end_ns };
    }
  if (self->pick.row.kind == TKS_ROW_SPAN)
    {
      TksUserSpan span = tks_user_spans_get (self->schedule->user_spans, stretch->subject);
      return (TksSpan){ span.start_ns, span.end_ns };
    }
  return (TksSpan){ stretch->start_ns, stretch->end_ns };
}

void
tks_timeline_view_pick (TksTimelineView *self, TksTimelinePick pick, gboolean reveals)
{
  self->pick = pick;
  self->timeline.picked = pick.row;
  self->timeline.has_mark = pick.has_stretch;
  if (pick.has_stretch)
    self->timeline.mark = tks_timeline_view_get_extent (self);
  if (reveals && !tks_row_equal (pick.row, TKS_NO_ROW))
    tks_timeline_reveal (&self->timeline, tks_chart_get_canvas (self), pick.row);
  update (self);
}

static void
pick_for_user (TksTimelineView *self, TksTimelinePick pick)
{
  tks_timeline_view_pick (self, pick, TRUE);
  g_signal_emit (self, picked_signal, 0);
}

void
tks_timeline_view_toggle (TksTimelineView *self)
{
  if (tks_row_equal (self->pick.row, TKS_NO_ROW))
    return;
  tks_timeline_toggle (&self->timeline, self->pick.row);
  tks_chart_update (self);
}

/* The axis and the middle button move the time; a drag among the tracks selects. */
static void
on_drag_begin (TksTimelineView *self, double x, double y, GtkGestureSingle *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag_from_x = self->drag_to_x = x;
  self->pan_origin = self->timeline.scale;
  self->is_panning = y < self->timeline.plot.y
                     || gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE;
}

static void
on_drag_update (TksTimelineView *self, double dx, double dy, GtkGesture *gesture)
{
  const TksScale *origin = &self->pan_origin;

  if (self->drag_from_x < self->timeline.plot.x)
    return;
  if (fabs (dx) >= MIN_DRAG_PX)
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (self->is_panning)
    tks_session_slide (self->session, origin->start - dx * tks_scale_get_resolution (origin),
                       origin->end - origin->start);
  else
    self->drag_to_x = self->drag_from_x + (fabs (dx) < MIN_DRAG_PX ? 0 : dx);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (TksTimelineView *self)
{
  if (self->drag_from_x != self->drag_to_x)
    tks_session_select (self->session, dragged_range (self));
  self->drag_to_x = self->drag_from_x;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_click (TksTimelineView *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  const TksTimeline *timeline = &self->timeline;
  const TksRowBox *box = tks_timeline_hit (timeline, y);
  TksTimelinePick pick = { box != NULL ? box->row : TKS_NO_ROW };

  if (box != NULL && x >= timeline->plot.x)
    pick.has_stretch = tks_state_row_hit (pick.row, self->schedule,
                                          tks_timeline_get_time_at (timeline, x), &pick.stretch)
                       || tks_state_row_hit (pick.row, self->schedule,
                                             tks_scale_span_between (&timeline->scale,
                                                                     x - CLICK_REACH_PX,
                                                                     x + CLICK_REACH_PX),
                                             &pick.stretch);
  pick_for_user (self, pick);
  if (gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY)
    return;
  if (pick.row.kind == TKS_ROW_HEADING
      || tks_timeline_has_pin_at (timeline, tks_chart_get_canvas (self), x))
    tks_timeline_view_toggle (self);
  else if (n_presses == 2 && pick.has_stretch)
    g_signal_emit (self, activated_signal, 0);
}

static gboolean
on_scroll (TksTimelineView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (
      GTK_EVENT_CONTROLLER (controller));
  double step_px = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                       ? WHEEL_STEP_PX
                       : 1;
  gboolean is_sideways = (modifiers & GDK_SHIFT_MASK) != 0;

  if (modifiers & GDK_CONTROL_MASK)
    return GDK_EVENT_PROPAGATE;
  if (is_sideways || dx != 0)
    tks_session_pan (self->session,
                     (is_sideways ? dx + dy : dx) * step_px / self->timeline.plot.width);
  if (!is_sideways)
    gtk_adjustment_set_value (self->adjustment,
                              gtk_adjustment_get_value (self->adjustment) + dy * step_px);
  return GDK_EVENT_STOP;
}

static void
step_row (TksTimelineView *self, gint64 offset)
{
  const TksRowList *rows = &self->timeline.rows;
  guint32 index = tks_row_list_find (rows, self->pick.row);

  if (rows->len > 0)
    pick_for_user (
        self, (TksTimelinePick){ rows->at[CLAMP ((index != TKS_NONE ? (gint64) index : -1) + offset,
                                                 0, (gint64) rows->len - 1)] });
}

static void
step_stretch (TksTimelineView *self, gboolean goes_on)
{
  TksSpan shown = self->timeline.range;
  TksTimelinePick pick = self->pick;
  TksSpan edges = pick.has_stretch ? (TksSpan){ pick.stretch.end_ns, pick.stretch.start_ns }
                                   : shown;
  guint64 from_ns = goes_on ? edges.start_ns : edges.end_ns;
  double length_ns = (double) (shown.end_ns - shown.start_ns);

  pick.has_stretch = tks_state_row_step (pick.row, self->schedule, from_ns, goes_on, &pick.stretch);
  if (!pick.has_stretch)
    return;
  if (pick.stretch.start_ns >= shown.end_ns || pick.stretch.end_ns <= shown.start_ns)
    tks_session_slide (self->session,
                       (double) (goes_on ? pick.stretch.start_ns : pick.stretch.end_ns)
                           - length_ns / 2,
                       length_ns);
  pick_for_user (self, pick);
}

static gboolean
on_key_pressed (TksTimelineView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  gint64 n_in_view = (gint64) MAX (self->timeline.boxes.len, 2) - 1;

  if (self->schedule == NULL || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  gint64 offset = tks_key_to_rows (keyval, n_in_view);
  if (offset != 0)
    step_row (self, offset);
  else if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    step_stretch (self, keyval == GDK_KEY_Right);
  else if (keyval == GDK_KEY_Return && self->pick.has_stretch)
    g_signal_emit (self, activated_signal, 0);
  else if (keyval == GDK_KEY_Return)
    tks_timeline_view_toggle (self);
  else
    return tks_session_handle_key (self->session, keyval, modifiers);
  return GDK_EVENT_STOP;
}

static void
tks_timeline_view_zoom (TksChart *chart, double factor, double x)
{
  TksTimelineView *self = TKS_TIMELINE_VIEW (chart);

  tks_session_zoom (self->session, factor,
                    CLAMP ((x - self->timeline.plot.x) / self->timeline.plot.width, 0, 1));
}

static void
tks_timeline_view_finalize (GObject *object)
{
  TksTimelineView *self = TKS_TIMELINE_VIEW (object);

  tks_timeline_clear (&self->timeline);
  g_clear_pointer (&self->schedule, tks_schedule_unref);
  g_clear_object (&self->session);
  g_clear_object (&self->adjustment);

  G_OBJECT_CLASS (tks_timeline_view_parent_class)->finalize (object);
}

static void
tks_timeline_view_class_init (TksTimelineViewClass *klass)
{
  TksChartClass *chart_class = TKS_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_timeline_view_finalize;
  chart_class->layout = tks_timeline_view_layout;
  chart_class->paint = tks_timeline_view_paint;
  chart_class->paint_overlay = tks_timeline_view_paint_overlay;
  chart_class->zoom = tks_timeline_view_zoom;

  picked_signal = tks_signal_new ("picked", klass);
  activated_signal = tks_signal_new ("activated", klass);
  laid_out_signal = tks_signal_new ("laid-out", klass);
}

static void
tks_timeline_view_init (TksTimelineView *self)
{
  GtkGestureSingle *drag = tks_add_controller (self, gtk_gesture_drag_new (), "drag-begin",
                                               G_CALLBACK (on_drag_begin));

  tks_timeline_init (&self->timeline);
  self->pick = TKS_NO_PICK;
  self->adjustment = g_object_ref_sink (g_object_new (GTK_TYPE_ADJUSTMENT, NULL));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tks_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tks_add_secondary_click (self, "pressed", G_CALLBACK (on_click));
  tks_add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                      "scroll", G_CALLBACK (on_scroll));
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
}
