#include "ui/widgets/tks-chart.h"

#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"
#include <glib/gi18n.h>

#define WHEEL_ZOOM_STEP 1.3
#define TOUCHPAD_PIXELS_PER_STEP 25
#define KEY_ZOOM_STEP 1.5
#define KEY_PAN_STEP 0.2
#define IMAGE_SCALE 2
#define MAX_TEXTURE_SIDE 8192

typedef struct
{
  TksCanvas *canvas;
  GskRenderNode *picture;
  TksPointer pointer;
  double pinch_scale;
} TksChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TksChart, tks_chart, GTK_TYPE_WIDGET)

static GtkWidget *last_focused;

static TksChartPrivate *
private_of (gpointer chart)
{
  return tks_chart_get_instance_private (TKS_CHART (chart));
}

TksCanvas *
tks_chart_get_canvas (gpointer self)
{
  TksChartPrivate *priv = private_of (self);

  if (priv->canvas == NULL)
    priv->canvas = tks_canvas_new (gtk_widget_get_pango_context (self), tks_current_theme ());
  return priv->canvas;
}

TksPointer
tks_chart_get_pointer (gpointer self)
{
  return private_of (self)->pointer;
}

void
tks_chart_repaint (gpointer self)
{
  g_clear_pointer (&private_of (self)->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (self);
}

static void
lay_out (TksChart *self, int width, int height)
{
  TKS_CHART_GET_CLASS (self)->layout (self, tks_chart_get_canvas (self), MAX (width, 1),
                                      MAX (height, 1));
  tks_chart_repaint (self);
}

void
tks_chart_update (gpointer self)
{
  lay_out (self, gtk_widget_get_width (self), gtk_widget_get_height (self));
}

void
tks_chart_set_description (gpointer self, const char *description)
{
  gtk_accessible_update_property (self, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

static void
tks_chart_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (TKS_CHART (widget), width, height);
}

static void
paint_overlay (TksChart *self, TksCanvas *canvas, TksPointer pointer, TksCard *card)
{
  if (TKS_CHART_GET_CLASS (self)->paint_overlay != NULL)
    TKS_CHART_GET_CLASS (self)->paint_overlay (self, canvas, pointer, card);
}

static void
paint_picture (TksChart *self, TksCanvas *canvas)
{
  TKS_CHART_GET_CLASS (self)->paint (self, canvas);
}

static GdkTexture *
paint_texture (TksChart *self, int scale, void (*paint) (TksChart *, TksCanvas *))
{
  int width = scale * gtk_widget_get_width (GTK_WIDGET (self));
  int height = scale * gtk_widget_get_height (GTK_WIDGET (self));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  TksCanvas *canvas = tks_chart_get_canvas (self);

  cairo_surface_set_device_scale (surface, scale, scale);
  canvas->cr = cairo_create (surface);
  paint (self, canvas);
  g_clear_pointer (&canvas->cr, cairo_destroy);
  cairo_surface_flush (surface);

  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (surface), stride * (gsize) height,
      (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

/* A cairo node records thousands of calls and replays them in every frame, which takes 20 ms for a
 * dense chart. But between whole scales only that stays sharp. */
static GskRenderNode *
new_picture (TksChart *self, const graphene_rect_t *bounds)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  float shortest = MIN (bounds->size.width, bounds->size.height);
  float longest = MAX (bounds->size.width, bounds->size.height);

  if (!tks_widget_has_fractional_scale (GTK_WIDGET (self)) && shortest > 0
      && longest * (float) scale <= MAX_TEXTURE_SIDE)
    {
      g_autoptr (GdkTexture) texture = paint_texture (self, scale, paint_picture);
      return gsk_texture_node_new (texture, bounds);
    }

  GskRenderNode *node = gsk_cairo_node_new (bounds);
  TksCanvas *canvas = tks_chart_get_canvas (self);

  canvas->cr = gsk_cairo_node_get_draw_context (node);
  paint_picture (self, canvas);
  g_clear_pointer (&canvas->cr, cairo_destroy);
  return node;
}

static void
tks_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TksChart *self = TKS_CHART (widget);
  TksChartPrivate *priv = private_of (self);
  TksCanvas *canvas = tks_chart_get_canvas (self);
  TksRect area = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) area.width, (float) area.height);
  g_auto (TksCard) card = { 0 };

  if (priv->picture == NULL)
    priv->picture = new_picture (self, &bounds);
  gtk_snapshot_append_node (snapshot, priv->picture);

  canvas->cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  paint_overlay (self, canvas, priv->pointer, &card);
  if (card.title != NULL)
    tks_card_paint (&card, canvas, priv->pointer.x, priv->pointer.y, area);
  g_clear_pointer (&canvas->cr, cairo_destroy);
}

static void
paint_copy (TksChart *self, TksCanvas *canvas)
{
  g_auto (TksCard) card = { 0 };

  tks_canvas_set_colour (canvas, canvas->theme.background, 1);
  cairo_paint (canvas->cr);
  paint_picture (self, canvas);
  paint_overlay (self, canvas, (TksPointer){ FALSE }, &card);
}

static int
measure_area (GtkWidget *widget)
{
  return widget != NULL && gtk_widget_get_mapped (widget)
             ? gtk_widget_get_width (widget) * gtk_widget_get_height (widget)
             : 0;
}

static GtkWidget *
find_largest_chart (GtkWidget *widget)
{
  GQueue waiting = G_QUEUE_INIT;
  GtkWidget *largest = NULL;

  for (; widget != NULL; widget = g_queue_pop_head (&waiting))
    {
      if (TKS_IS_CHART (widget) && measure_area (widget) > measure_area (largest))
        largest = widget;
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_queue_push_tail (&waiting, child);
    }
  return largest;
}

void
tks_copy_chart (GtkWidget *window, GtkWidget *page)
{
  GtkWidget *chart = measure_area (last_focused) > 0
                             && gtk_widget_is_ancestor (last_focused, window)
                         ? last_focused
                         : find_largest_chart (page);
  g_autoptr (GdkTexture) image = chart != NULL
                                     ? paint_texture (TKS_CHART (chart), IMAGE_SCALE, paint_copy)
                                     : NULL;

  if (image != NULL)
    gdk_clipboard_set_texture (gtk_widget_get_clipboard (page), image);
  tks_toast (page,
             image != NULL ? _ ("Copied to the clipboard") : _ ("There is no chart on this page"));
}

static void
on_focused (GtkWidget *self)
{
  g_set_weak_pointer (&last_focused, self);
}

static void
restyle (TksChart *self)
{
  g_clear_pointer (&private_of (self)->canvas, tks_canvas_free);
  g_clear_pointer (&private_of (self)->picture, gsk_render_node_unref);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
tks_chart_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  TksCanvas *canvas = private_of (widget)->canvas;

  GTK_WIDGET_CLASS (tks_chart_parent_class)->css_changed (widget, change);
  if (canvas != NULL && !tks_canvas_is_current (canvas, gtk_widget_get_pango_context (widget)))
    restyle (TKS_CHART (widget));
}

static void
on_motion (TksChart *self, double x, double y)
{
  private_of (self)->pointer = (TksPointer){ TRUE, x, y };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A gesture would compete with those of the chart itself. */
static gboolean
on_event (GtkWidget *self, GdkEvent *event)
{
  if (event != NULL && gdk_event_get_event_type (event) == GDK_BUTTON_PRESS)
    gtk_widget_grab_focus (self);
  return GDK_EVENT_PROPAGATE;
}

static void
on_leave (TksChart *self)
{
  private_of (self)->pointer.is_inside = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_scroll (TksChart *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  if (TKS_CHART_GET_CLASS (self)->zoom == NULL
      || !(gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller))
           & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  TKS_CHART_GET_CLASS (self)->zoom (
      self, pow (WHEEL_ZOOM_STEP, is_wheel ? -dy : -dy / TOUCHPAD_PIXELS_PER_STEP),
      private_of (self)->pointer.x);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (TksChart *self)
{
  private_of (self)->pinch_scale = 1;
}

static void
on_pinch (TksChart *self, double scale, GtkGesture *gesture)
{
  double x = 0;
  double y = 0;

  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  if (TKS_CHART_GET_CLASS (self)->zoom != NULL && scale > 0)
    TKS_CHART_GET_CLASS (self)->zoom (self, scale / private_of (self)->pinch_scale, x);
  private_of (self)->pinch_scale = MAX (scale, 1e-3);
}

gboolean
tks_key_to_motion (guint keyval, GdkModifierType modifiers, double *factor, double *shift)
{
  static const struct
  {
    guint keyvals[4];
    double factor;
    double shift;
  } motions[] = {
    { { GDK_KEY_w, GDK_KEY_plus, GDK_KEY_equal, GDK_KEY_KP_Add }, KEY_ZOOM_STEP, 0 },
    { { GDK_KEY_s, GDK_KEY_minus, GDK_KEY_KP_Subtract }, 1 / KEY_ZOOM_STEP, 0 },
    { { GDK_KEY_a }, 1, -KEY_PAN_STEP },
    { { GDK_KEY_d }, 1, KEY_PAN_STEP },
  };

  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || keyval == 0)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (motions); i++)
    for (gsize key = 0; key < G_N_ELEMENTS (motions[i].keyvals); key++)
      if (motions[i].keyvals[key] == keyval)
        {
          *factor = motions[i].factor;
          *shift = motions[i].shift;
          return TRUE;
        }
  return FALSE;
}

gint64
tks_key_to_rows (guint keyval, gint64 n_in_view)
{
  switch (keyval)
    {
    case GDK_KEY_Up:
      return -1;
    case GDK_KEY_Down:
      return 1;
    case GDK_KEY_Page_Up:
      return -n_in_view;
    case GDK_KEY_Page_Down:
      return n_in_view;
    case GDK_KEY_Home:
      return G_MININT64 / 2;
    case GDK_KEY_End:
      return G_MAXINT64 / 2;
    default:
      return 0;
    }
}

static void
tks_chart_dispose (GObject *object)
{
  g_clear_pointer (&private_of (object)->canvas, tks_canvas_free);
  g_clear_pointer (&private_of (object)->picture, gsk_render_node_unref);

  G_OBJECT_CLASS (tks_chart_parent_class)->dispose (object);
}

static void
tks_chart_class_init (TksChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_chart_dispose;
  widget_class->css_changed = tks_chart_css_changed;
  widget_class->size_allocate = tks_chart_size_allocate;
  widget_class->snapshot = tks_chart_snapshot;
  gtk_widget_class_set_css_name (widget_class, "chart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tks_chart_init (TksChart *self)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  GtkEventController *motion = tks_add_controller (self, gtk_event_controller_motion_new (),
                                                   "motion", G_CALLBACK (on_motion));
  GtkGesture *pinch = tks_add_controller (self, gtk_gesture_zoom_new (), "scale-changed",
                                          G_CALLBACK (on_pinch));

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  tks_add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                      "scroll", G_CALLBACK (on_scroll));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (restyle), NULL);
  g_signal_connect_object (style, "notify::dark", G_CALLBACK (restyle), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (restyle), self,
                           G_CONNECT_SWAPPED);
  tks_add_controller (self, gtk_event_controller_focus_new (), "enter", G_CALLBACK (on_focused));
  tks_add_controller (self, gtk_event_controller_legacy_new (), "event", G_CALLBACK (on_event));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
