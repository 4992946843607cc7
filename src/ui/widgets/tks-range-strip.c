#include "ui/widgets/tks-range-strip.h"

#include "chart/tks-strip.h"
#include "ui/widgets/tks-details.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

#define HANDLE_REACH_PX 6
#define MARKER_SNAP_PX 4
#define MIN_DRAG_PX 3
#define MIN_WIDTH 200

struct _TksRangeStrip
{
  TksChart parent_instance;

  TksSession *session;
  TksRun *run; /* That of @activity, which can lag behind the session. */
  TksActivity *activity;
  TksStripScales shared;
  TksStripLayout layout;

  /* While dragging, either one end stays at @anchor_ns or all of @moved moves. */
  gboolean is_moving;
  guint64 anchor_ns;
  TksSpan moved;
  double drag_start_x;
  gboolean has_dragged;
};

G_DEFINE_FINAL_TYPE (TksRangeStrip, tks_range_strip, TKS_TYPE_CHART)

typedef enum
{
  GRIP_NONE,
  GRIP_START,
  GRIP_END,
  GRIP_MIDDLE,
} Grip;

typedef struct
{
  TksRun *run;
  TksActivity *activity;
} Request;

static void
work (Request *request)
{
  request->activity = tks_activity_new (request->run);
}

static void
show (TksRangeStrip *self, Request *request)
{
  g_free (self->activity);
  self->activity = g_steal_pointer (&request->activity);
  g_set_object (&self->run, request->run);
  tks_chart_update (self);
}

static void
clear_request (Request *request)
{
  g_object_unref (request->run);
  g_free (request->activity);
}

static const TksJobKind activity_job = { TKS_JOB_STEPS (Request, work, show, clear_request) };

static void
on_selection_changed (TksRangeStrip *self)
{
  g_autofree char *description = tks_session_describe_selection (self->session);

  tks_chart_set_description (self, description);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_run_changed (TksRangeStrip *self)
{
  Request request = { g_object_ref (tks_session_get_run (self->session)) };
  tks_job_submit (self, &activity_job, &request);
}

void
tks_range_strip_set_session (TksRangeStrip *self, TksSession *session)
{
  self->session = g_object_ref (session);
  self->run = g_object_ref (tks_session_get_run (session));
  g_signal_connect_object (session, "run-changed", G_CALLBACK (on_run_changed), self,
                           G_CONNECT_SWAPPED);
  on_run_changed (self);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  on_selection_changed (self);
  tks_chart_update (self);
}

void
tks_range_strip_share_scales (TksRangeStrip *self, TksStripScales scales)
{
  self->shared = scales;
  tks_chart_update (self);
}

static Grip
grip_at (TksRangeStrip *self, double x)
{
  TksSpan selection = tks_session_get_selection (self->session);
  double start = tks_scale_to_px (&self->layout.scale, (double) selection.start_ns);
  double end = tks_scale_to_px (&self->layout.scale, (double) selection.end_ns);

  if (tks_span_is_whole (selection) || x < start - HANDLE_REACH_PX || x > end + HANDLE_REACH_PX)
    return GRIP_NONE;
  if (x > start + HANDLE_REACH_PX && x < end - HANDLE_REACH_PX)
    return GRIP_MIDDLE;
  return x < (start + end) / 2 ? GRIP_START : GRIP_END;
}

/* An edge near a lone marker snaps to it, since that is nearly always what is meant. */
static guint64
time_at (TksRangeStrip *self, double x)
{
  const TksScale *scale = &self->layout.scale;
  const TksMarkers *markers = &self->run->markers;
  TksSpan near = { tks_scale_time_at (scale, x - MARKER_SNAP_PX),
                   tks_scale_time_at (scale, x + MARKER_SNAP_PX) };
  TksRows rows = tks_rows_within (markers, near);

  return rows.end - rows.first == 1 ? markers->at[rows.first].time_ns
                                    : tks_scale_time_at (scale, x);
}

static void
on_drag_begin (TksRangeStrip *self, double x, double y)
{
  Grip grip = grip_at (self, x);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag_start_x = x;
  self->has_dragged = FALSE;
  self->is_moving = grip == GRIP_MIDDLE;
  self->moved = tks_session_get_selection (self->session);
  self->anchor_ns = time_at (self, x);
  if (grip == GRIP_START || grip == GRIP_END)
    self->anchor_ns = grip == GRIP_START ? self->moved.end_ns : self->moved.start_ns;
}

static void
on_drag_update (TksRangeStrip *self, double dx, double dy)
{
  self->has_dragged |= fabs (dx) >= MIN_DRAG_PX;
  if (!self->has_dragged)
    return;

  if (self->is_moving)
    tks_session_slide (self->session,
                       (double) self->moved.start_ns
                           + dx * tks_scale_get_resolution (&self->layout.scale),
                       (double) (self->moved.end_ns - self->moved.start_ns));
  else
    {
      guint64 time_ns = time_at (self, self->drag_start_x + dx);
      if (time_ns != self->anchor_ns)
        tks_session_select (self->session, (TksSpan){ MIN (time_ns, self->anchor_ns),
                                                      MAX (time_ns, self->anchor_ns) });
    }
}

static void
on_drag_end (TksRangeStrip *self)
{
  if (!self->has_dragged && grip_at (self, self->drag_start_x) == GRIP_NONE)
    tks_session_select (self->session, TKS_WHOLE_RUN);
}

/* A double click selects from the marker before it to the marker after it. */
static void
on_released (TksRangeStrip *self, int n_presses, double x, double y)
{
  const TksMarkers *markers = &self->run->markers;
  gsize next = tks_column_count_until (markers, tks_scale_time_at (&self->layout.scale, x));

  if (n_presses != 2)
    return;
  self->has_dragged = TRUE;
  tks_session_select (self->session,
                      (TksSpan){ next > 0 ? markers->at[next - 1].time_ns : 0,
                                 next < markers->len ? markers->at[next].time_ns : G_MAXUINT64 });
}

static void
on_motion (TksRangeStrip *self, double x, double y)
{
  static const char *const cursors[] = { [GRIP_NONE] = "text",
                                         [GRIP_START] = "ew-resize",
                                         [GRIP_END] = "ew-resize",
                                         [GRIP_MIDDLE] = "grab" };

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[grip_at (self, x)]);
}

gboolean
tks_session_handle_key (TksSession *session, guint keyval, GdkModifierType modifiers)
{
  double factor;
  double shift;

  if (!tks_key_to_motion (keyval, modifiers, &factor, &shift))
    return FALSE;
  if (shift != 0)
    tks_session_pan (session, shift);
  else
    tks_session_zoom (session, factor, 0.5);
  return TRUE;
}

static gboolean
on_key_pressed (TksRangeStrip *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    keyval = keyval == GDK_KEY_Left ? GDK_KEY_a : GDK_KEY_d;
  return tks_session_handle_key (self->session, keyval, modifiers);
}

/* The strip is too low for a card, so its read-out is a tooltip. */
static gboolean
tks_range_strip_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  TksRangeStrip *self = TKS_RANGE_STRIP (widget);
  g_auto (TksCard) card = { 0 };

  if (self->activity == NULL || by_keyboard)
    return FALSE;
  tks_strip_describe (tks_chart_get_canvas (self), &self->layout, self->run, self->activity, x,
                      &card);
  gtk_tooltip_set_custom (tooltip, tks_card_view_new (&card));
  return TRUE;
}

static void
tks_range_strip_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? MIN_WIDTH
                            : (int) tks_strip_get_height (tks_chart_get_canvas (widget));
}

static void
tks_range_strip_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TksRangeStrip *self = TKS_RANGE_STRIP (chart);

  if (self->session != NULL)
    self->layout = tks_strip_layout (canvas, self->run, &self->shared, width);
}

static void
tks_range_strip_paint (TksChart *chart, TksCanvas *canvas)
{
  TksRangeStrip *self = TKS_RANGE_STRIP (chart);

  tks_strip_paint (canvas, &self->layout, self->run, self->activity);
}

static void
tks_range_strip_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer,
                               TksCard *card)
{
  TksRangeStrip *self = TKS_RANGE_STRIP (chart);
  TksSpan selection = tks_session_get_selection (self->session);

  if (!tks_span_is_whole (selection))
    tks_selection_paint (canvas, &self->layout.scale, self->layout.plot, selection);
}

static void
tks_range_strip_zoom (TksChart *chart, double factor, double x)
{
  TksRangeStrip *self = TKS_RANGE_STRIP (chart);
  TksSpan shown = tks_session_get_shown_span (self->session);
  double anchor = (tks_scale_from_px (&self->layout.scale, x) - (double) shown.start_ns)
                  / (double) (shown.end_ns - shown.start_ns);

  tks_session_zoom (self->session, factor, CLAMP (anchor, 0, 1));
}

static void
tks_range_strip_finalize (GObject *object)
{
  TksRangeStrip *self = TKS_RANGE_STRIP (object);

  g_clear_object (&self->session);
  g_clear_object (&self->run);
  g_free (self->activity);

  G_OBJECT_CLASS (tks_range_strip_parent_class)->finalize (object);
}

static void
tks_range_strip_class_init (TksRangeStripClass *klass)
{
  TksChartClass *chart_class = TKS_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_range_strip_finalize;
  GTK_WIDGET_CLASS (klass)->measure = tks_range_strip_measure;
  GTK_WIDGET_CLASS (klass)->query_tooltip = tks_range_strip_query_tooltip;
  chart_class->layout = tks_range_strip_layout;
  chart_class->paint = tks_range_strip_paint;
  chart_class->paint_overlay = tks_range_strip_paint_overlay;
  chart_class->zoom = tks_range_strip_zoom;
}

static void
tks_range_strip_init (TksRangeStrip *self)
{
  GtkGesture *drag = tks_add_controller (self, gtk_gesture_drag_new (), "drag-begin",
                                         G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tks_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  tks_add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
