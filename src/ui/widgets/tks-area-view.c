#include "ui/widgets/tks-area-view.h"

#include "chart/area/tks-area-paint.h"
#include "chart/tks-marker-paint.h"
#include "chart/tks-strip.h"
#include "ui/widgets/tks-range-strip.h"
#include "ui/widgets/tks-widgets.h"

#define MIN_DRAG_PX 4

struct _TksAreaView
{
  TksChart parent_instance;

  TksSession *session;
  TksAreaView *peer;
  TksAreaContent content;
  TksBandColours *colour_memory;
  guint *colours;
  TksAreaLayout layout;

  guint32 picked;      /* A bucket. */
  gboolean has_cursor; /* It stays where the pointer or the keyboard left it. */
  gsize cursor;
  double pointer_x;
  double drag_from_x; /* Equal, unless a range is being dragged out. */
  double drag_to_x;
};

G_DEFINE_FINAL_TYPE (TksAreaView, tks_area_view, TKS_TYPE_CHART)

static guint picked_signal;
static guint activated_signal;
static guint cursor_moved_signal;

static guint32
picked_band (TksAreaView *self)
{
  return tks_series_find_band (self->content.series, self->picked);
}

static gboolean
has_points (TksAreaView *self)
{
  return self->content.series != NULL && self->content.series->n_points > 0;
}

static TksAreaCursor
resting_cursor (TksAreaView *self)
{
  return self->has_cursor && has_points (self)
             ? (TksAreaCursor){ self->cursor, self->content.series->times[self->cursor] }
             : tks_area_get_peak_cursor (&self->layout);
}

static TksSpan
dragged_range (TksAreaView *self)
{
  return tks_scale_span_between (&self->layout.x, self->drag_from_x, self->drag_to_x);
}

static void
tks_area_view_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);

  if (self->content.series != NULL)
    tks_area_layout (&self->layout, canvas, &self->content, width, height);
}

static void
tks_area_view_paint (TksChart *chart, TksCanvas *canvas)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);

  if (self->content.series != NULL)
    tks_area_paint (canvas, &self->layout, picked_band (self));
}

static void
tks_area_view_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer, TksCard *card)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);
  const TksAreaLayout *layout = &self->layout;

  if (self->content.series == NULL)
    return;

  gboolean is_over_plot = pointer.is_inside
                          && tks_rect_contains (&layout->plot, pointer.x, pointer.y);
  TksAreaCursor cursor = is_over_plot && !has_points (self)
                             ? (TksAreaCursor){ 0, tks_scale_time_at (&layout->x, pointer.x) }
                             : resting_cursor (self);
  guint32 band = pointer.is_inside ? tks_area_hit_band (layout, pointer.x, pointer.y) : TKS_NONE;

  tks_area_paint_legend (canvas, layout, cursor, picked_band (self), band);
  if (self->drag_from_x != self->drag_to_x)
    {
      tks_selection_paint (canvas, &layout->x, layout->plot, dragged_range (self));
      return;
    }
  if (is_over_plot || has_points (self))
    tks_area_paint_cursor (canvas, layout, cursor);
  if (is_over_plot || band != TKS_NONE)
    tks_area_describe (canvas, layout, cursor, band, card);
  if (is_over_plot && !self->content.series->is_untimed)
    tks_markers_describe (layout->content.markers, &layout->x, pointer.x, card);
}

static void
describe (TksAreaView *self)
{
  g_auto (TksCard) card = { 0 };

  tks_area_describe (tks_chart_get_canvas (self), &self->layout, resting_cursor (self),
                     picked_band (self), &card);
  g_autofree char *text = tks_card_to_text (&card);
  tks_chart_set_description (self, text);
}

void
tks_area_view_set_session (TksAreaView *self, TksSession *session)
{
  g_set_object (&self->session, session);
}

void
tks_area_view_set_content (TksAreaView *self, const TksAreaContent *content)
{
  self->has_cursor &= tks_span_equal (content->range, self->content.range)
                      && self->cursor < content->series->n_points;
  g_free (self->colours);
  self->colours = tks_band_colours_assign (self->colour_memory, content->series);
  self->content = *content;
  self->content.colours = self->colours;
  tks_chart_update (self);
  describe (self);
}

void
tks_area_view_forget (TksAreaView *self)
{
  self->content = (TksAreaContent){ 0 };
  self->has_cursor = FALSE;
  self->picked = TKS_NONE;
  tks_chart_repaint (self);
}

void
tks_area_view_link (TksAreaView *self, TksAreaView *other)
{
  self->peer = other;
  other->peer = self;
  tks_band_colours_free (other->colour_memory);
  other->colour_memory = g_hash_table_ref (self->colour_memory);
}

gsize
tks_area_view_get_census (TksAreaView *self)
{
  return has_points (self) ? self->content.series->first_census + resting_cursor (self).point : 0;
}

double
tks_area_view_get_top_bytes (TksAreaView *self)
{
  return self->content.kind == TKS_CHART_NORMALISED || self->content.kind == TKS_CHART_SHAPES
             ? 0
             : self->layout.y.end;
}

static void
move_cursor (TksAreaView *self, gsize point)
{
  if (self->has_cursor && point == self->cursor)
    return;
  self->cursor = point;
  self->has_cursor = TRUE;
  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, cursor_moved_signal, 0);
}

/* GTK repeats the pointer's last move after each layout, which must not undo a move by key. */
static void
on_motion (TksAreaView *self, double x, double y)
{
  if (has_points (self) && x != self->pointer_x && tks_rect_contains (&self->layout.plot, x, y))
    move_cursor (self, tks_area_hit_point (&self->layout, x));
  if (self->peer != NULL && has_points (self->peer) && x != self->pointer_x
      && tks_rect_contains (&self->layout.plot, x, y))
    move_cursor (self->peer, tks_area_hit_point (&self->peer->layout, x));
  self->pointer_x = x;
}

guint32
tks_area_view_get_picked (TksAreaView *self)
{
  return self->picked;
}

void
tks_area_view_pick (TksAreaView *self, guint32 bucket)
{
  self->picked = bucket;
  tks_chart_repaint (self);
  if (self->content.series != NULL)
    describe (self);
}

gboolean
tks_area_view_get_colour (TksAreaView *self, guint32 bucket, TksColour *colour)
{
  guint32 band = self->content.series != NULL ? tks_series_find_band (self->content.series, bucket)
                                              : TKS_NONE;

  if (band != TKS_NONE)
    *colour = tks_band_colour (&tks_chart_get_canvas (self)->theme, self->colours[band]);
  return band != TKS_NONE;
}

static void
pick_band (TksAreaView *self, guint32 band)
{
  tks_area_view_pick (self, band < self->content.series->bands.len
                                ? self->content.series->bands.at[band].bucket
                                : TKS_NONE);
  g_signal_emit (self, picked_signal, 0);
}

static void
on_drag_begin (TksAreaView *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag_from_x = self->drag_to_x = x;
}

static void
on_drag_update (TksAreaView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (self->content.series != NULL && !self->content.series->is_untimed
      && tks_rect_contains (&self->layout.plot, x, y))
    self->drag_to_x = fabs (dx) < MIN_DRAG_PX ? x : x + dx;
  if (self->drag_from_x != self->drag_to_x)
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (TksAreaView *self)
{
  if (self->drag_from_x != self->drag_to_x)
    tks_session_select (self->session, dragged_range (self));
  self->drag_to_x = self->drag_from_x;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_click (TksAreaView *self, int n_presses, double x, double y)
{
  if (self->content.series == NULL)
    return;
  pick_band (self, tks_area_hit_band (&self->layout, x, y));
  if (n_presses == 2 && self->picked != TKS_NONE)
    g_signal_emit (self, activated_signal, 0);
}

static gboolean
on_key_pressed (TksAreaView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  if (self->content.series == NULL || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down)
    pick_band (self, keyval == GDK_KEY_Down ? picked_band (self) + 1 : picked_band (self) - 1);
  else if ((keyval == GDK_KEY_Left || keyval == GDK_KEY_Right) && has_points (self))
    {
      gsize point = resting_cursor (self).point;
      move_cursor (self, keyval == GDK_KEY_Left
                             ? point - (point > 0)
                             : MIN (point + 1, self->content.series->n_points - 1));
    }
  else
    return tks_session_handle_key (self->session, keyval, modifiers)
           && (self->peer == NULL
               || tks_session_handle_key (self->peer->session, keyval, modifiers));
  return GDK_EVENT_STOP;
}

static void
tks_area_view_zoom (TksChart *chart, double factor, double x)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);

  if (self->content.series == NULL)
    return;

  double anchor = CLAMP ((x - self->layout.plot.x) / self->layout.plot.width, 0, 1);
  tks_session_zoom (self->session, factor, anchor);
  if (self->peer != NULL)
    tks_session_zoom (self->peer->session, factor, anchor);
}

static void
tks_area_view_finalize (GObject *object)
{
  TksAreaView *self = TKS_AREA_VIEW (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->colour_memory, tks_band_colours_free);
  g_free (self->colours);
  tks_area_layout_clear (&self->layout);

  G_OBJECT_CLASS (tks_area_view_parent_class)->finalize (object);
}

static void
tks_area_view_class_init (TksAreaViewClass *klass)
{
  TksChartClass *chart_class = TKS_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_area_view_finalize;
  chart_class->layout = tks_area_view_layout;
  chart_class->paint = tks_area_view_paint;
  chart_class->paint_overlay = tks_area_view_paint_overlay;
  chart_class->zoom = tks_area_view_zoom;

  picked_signal = tks_signal_new ("picked", klass);
  activated_signal = tks_signal_new ("activated", klass);
  cursor_moved_signal = tks_signal_new ("cursor-moved", klass);
}

static void
tks_area_view_init (TksAreaView *self)
{
  GtkGesture *drag = tks_add_controller (self, gtk_gesture_drag_new (), "drag-begin",
                                         G_CALLBACK (on_drag_begin));

  self->picked = TKS_NONE;
  self->colour_memory = tks_band_colours_new ();
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  tks_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tks_add_secondary_click (self, "pressed", G_CALLBACK (on_click));
  tks_add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
}
