#include "ui/widgets/tks-area-view.h"

#include "chart/tks-area-paint.h"
#include "chart/tks-marker-paint.h"
#include "chart/tks-strip.h"
#include "ui/widgets/tks-range-strip.h"
#include "ui/widgets/tks-widgets.h"

#define MIN_DRAG_PX 4

struct _TksAreaView
{
  TksChart parent_instance;

  TksSession *session;
  TksSeries *series;
  TksSpan range;
  TksBandColours *colour_memory;
  guint *colours;
  TksAreaLayout layout;

  guint32 picked;      /* A bucket. */
  gboolean has_cursor; /* Placed with the keyboard. */
  gsize cursor;
  double drag_from_x; /* Equal, unless a range is being dragged out. */
  double drag_to_x;
};

G_DEFINE_FINAL_TYPE (TksAreaView, tks_area_view, TKS_TYPE_CHART)

static guint picked_signal;

static guint32
picked_band (TksAreaView *self)
{
  return tks_series_find_band (self->series, self->picked);
}

static gsize
resting_point (TksAreaView *self)
{
  return self->has_cursor ? self->cursor : tks_area_find_peak (&self->layout);
}

static TksSpan
dragged_range (TksAreaView *self)
{
  return (TksSpan){ tks_scale_time_at (&self->layout.x, MIN (self->drag_from_x, self->drag_to_x)),
                    tks_scale_time_at (&self->layout.x, MAX (self->drag_from_x, self->drag_to_x)) };
}

static void
tks_area_view_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);

  if (self->series != NULL)
    tks_area_layout (
        &self->layout, canvas,
        &(TksAreaContent){ self->series, self->colours, &self->series->run->markers, self->range },
        width, height);
}

static void
tks_area_view_paint (TksChart *chart, TksCanvas *canvas)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);

  if (self->series != NULL)
    tks_area_paint (canvas, &self->layout, picked_band (self));
}

static void
tks_area_view_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer, TksCard *card)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);
  const TksAreaLayout *layout = &self->layout;

  if (self->series == NULL)
    return;

  gboolean is_over_plot = pointer.is_inside
                          && tks_rect_contains (&layout->plot, pointer.x, pointer.y);
  gsize point = is_over_plot ? tks_area_hit_point (layout, pointer.x) : resting_point (self);
  guint32 band = pointer.is_inside ? tks_area_hit_band (layout, pointer.x, pointer.y) : TKS_NONE;

  tks_area_paint_legend (canvas, layout, point, picked_band (self), band);
  if (self->drag_from_x != self->drag_to_x)
    {
      tks_selection_paint (canvas, &layout->x, layout->plot, dragged_range (self));
      return;
    }
  if (is_over_plot || self->has_cursor)
    tks_area_paint_cursor (canvas, layout, point);
  if (is_over_plot || band != TKS_NONE)
    tks_area_describe (canvas, layout, point, band, card);
  if (is_over_plot && !self->series->is_untimed)
    tks_markers_describe (layout->content.markers, &layout->x, pointer.x, card);
}

static void
describe (TksAreaView *self)
{
  g_auto (TksCard) card = { 0 };

  tks_area_describe (tks_chart_get_canvas (self), &self->layout, resting_point (self),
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
tks_area_view_set_series (TksAreaView *self, TksSeries *series, TksSpan range)
{
  g_autoptr (TksSeries) old_series = g_steal_pointer (&self->series);

  self->series = tks_series_ref (series);
  self->range = range;
  self->has_cursor = FALSE;
  g_free (self->colours);
  self->colours = tks_band_colours_assign (self->colour_memory, series);
  tks_chart_update (self);
  describe (self);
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
  if (self->series != NULL)
    describe (self);
}

gboolean
tks_area_view_get_colour (TksAreaView *self, guint32 bucket, TksColour *colour)
{
  guint32 band = self->series != NULL ? tks_series_find_band (self->series, bucket) : TKS_NONE;

  if (band != TKS_NONE)
    *colour = tks_band_colour (&tks_chart_get_canvas (self)->theme, self->colours[band]);
  return band != TKS_NONE;
}

static void
pick_band (TksAreaView *self, guint32 band)
{
  tks_area_view_pick (self, band < self->series->bands.len ? self->series->bands.at[band].bucket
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
  if (self->series != NULL && !self->series->is_untimed
      && tks_rect_contains (&self->layout.plot, x, y))
    self->drag_to_x = fabs (dx) < MIN_DRAG_PX ? x : x + dx;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (TksAreaView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;
  double y = 0;

  if (self->series == NULL || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;
  if (self->drag_from_x != self->drag_to_x)
    tks_session_select (self->session, dragged_range (self));
  else
    {
      guint32 band = tks_area_hit_band (&self->layout, x, y);
      pick_band (self, band != picked_band (self) ? band : TKS_NONE);
    }
  self->drag_to_x = self->drag_from_x;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_key_pressed (TksAreaView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  if (self->series == NULL || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down)
    pick_band (self, keyval == GDK_KEY_Down ? picked_band (self) + 1 : picked_band (self) - 1);
  else if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    {
      gsize point = resting_point (self);
      self->cursor = keyval == GDK_KEY_Left ? point - (point > 0)
                                            : MIN (point + 1, self->series->n_points - 1);
      self->has_cursor = TRUE;
      describe (self);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  else
    return tks_session_handle_key (self->session, keyval, modifiers);
  return GDK_EVENT_STOP;
}

static void
tks_area_view_zoom (TksChart *chart, double factor, double x)
{
  TksAreaView *self = TKS_AREA_VIEW (chart);

  if (self->series != NULL)
    tks_session_zoom (self->session, factor,
                      CLAMP ((x - self->layout.plot.x) / self->layout.plot.width, 0, 1));
}

static void
tks_area_view_finalize (GObject *object)
{
  TksAreaView *self = TKS_AREA_VIEW (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->series, tks_series_unref);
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
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
}
