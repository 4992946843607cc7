#include "ui/widgets/tks-flame-view.h"

#include "chart/tks-flame-paint.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define MARGIN 6
#define MIN_REVEALED_PX 4

struct _TksFlameView
{
  TksChart parent_instance;

  TksTree *tree;
  TksMatches *matches;
  guint32 picked;

  /* What is in view: shares of the whole width, and pixels away from the root. */
  double start;
  double width;
  double depth_px;
  guint32 zoomed; /* The node that fills the width, if the zoom is to one; else TKS_NONE. */

  TksFlameViewport viewport;
  TksFlameBoxes boxes;
  GtkAdjustment *adjustments[2]; /* By orientation. */
  gboolean is_adjusting;
  double drag_start;
  double drag_depth_px;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (TksFlameView, tks_flame_view, TKS_TYPE_CHART,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint picked_signal;

static double
whole_weight (TksFlameView *self)
{
  return self->tree != NULL ? (double) MAX (tks_tree_get_total (self->tree), 1) : 1;
}

static void
configure (TksFlameView *self, GtkOrientation orientation, double value, double page, double upper)
{
  self->is_adjusting = TRUE;
  if (self->adjustments[orientation] != NULL)
    gtk_adjustment_configure (self->adjustments[orientation], value, 0, upper, page / 10,
                              page * 0.9, page);
  self->is_adjusting = FALSE;
}

static void
tks_flame_view_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TksFlameView *self = TKS_FLAME_VIEW (chart);
  double whole = whole_weight (self);
  double row_height = tks_flame_get_row_height (canvas);
  double full_height = MAX (
      self->tree != NULL ? (self->tree->max_depth + 1.0) * row_height + 2 * MARGIN : 0, height);

  /* No zoom is of use beyond one unit of weight. */
  self->width = CLAMP (self->width, MAX (1 / whole, 1e-12), 1);
  self->start = CLAMP (self->start, 0, 1 - self->width);
  self->depth_px = CLAMP (self->depth_px, 0, full_height - height);
  self->viewport = (TksFlameViewport){
    .scale = { self->start * whole, (self->start + self->width) * whole, MARGIN,
               MAX (width - MARGIN, MARGIN + 1) },
    .row_height = row_height,
    .root_y = MARGIN - round (self->depth_px),
    .height = height,
  };
  if (self->tree != NULL)
    tks_flame_layout (&self->boxes, self->tree, &self->viewport);
  configure (self, GTK_ORIENTATION_HORIZONTAL, self->start / self->width * width, width,
             width / self->width);
  configure (self, GTK_ORIENTATION_VERTICAL, self->depth_px, height, full_height);
}

static void
tks_flame_view_paint (TksChart *chart, TksCanvas *canvas)
{
  TksFlameView *self = TKS_FLAME_VIEW (chart);
  TksRect area = { 0, 0, self->viewport.scale.end_px, self->viewport.height };

  if (self->tree != NULL && tks_tree_get_total (self->tree) == 0)
    tks_canvas_text (canvas, _ ("Nothing was sampled in this selection"), area,
                     canvas->theme.dim_text, TKS_TEXT_CENTRE);
  else if (self->tree != NULL)
    tks_flame_paint (canvas, self->tree, &self->boxes, self->matches);
}

static void
tks_flame_view_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer, TksCard *card)
{
  TksFlameView *self = TKS_FLAME_VIEW (chart);
  const TksFlameBox *hovered = pointer.is_inside
                                   ? tks_flame_hit (&self->boxes, pointer.x, pointer.y)
                                   : NULL;

  for (gsize i = 0; i < self->boxes.len && self->picked != TKS_NONE; i++)
    {
      const TksFlameBox *box = &self->boxes.at[i];
      if (box->node == self->picked)
        tks_flame_outline (canvas, box, canvas->theme.accent, 2);
      else if (box->node != TKS_NONE
               && self->tree->nodes[box->node].frame == self->tree->nodes[self->picked].frame)
        tks_flame_outline (canvas, box, canvas->theme.accent, 1);
    }
  if (hovered == NULL)
    return;
  if (hovered->node != self->picked)
    tks_flame_outline (canvas, hovered, canvas->theme.text, 1);
  tks_flame_describe (self->tree, hovered->node, card);
}

static void
update (TksFlameView *self)
{
  tks_chart_update (self);
  if (self->tree == NULL)
    return;

  g_autofree char *shown = tks_tree_format_weight (
      self->tree, tks_round_amount (self->width * (double) tks_tree_get_total (self->tree)));
  /* Translators: for screen readers. %s is such as "1.20 s (45.0%)". */
  g_autoptr (GString) description = g_string_new (NULL);
  g_string_printf (description, _ ("Showing %s"), shown);
  if (self->picked != TKS_NONE)
    {
      g_auto (TksCard) card = { 0 };
      tks_flame_describe (self->tree, self->picked, &card);
      g_autofree char *text = tks_card_to_text (&card);
      g_string_append_printf (description, "\n%s", text);
    }
  tks_chart_set_description (self, description->str);
}

static void
scroll_to_depth (TksFlameView *self, guint32 depth, double rows_wanted_after)
{
  double row_height = self->viewport.row_height;
  double top = depth * row_height;

  self->depth_px = MIN (MAX (self->depth_px, top + (1 + rows_wanted_after) * row_height + 2 * MARGIN
                                                 - self->viewport.height),
                        top);
}

static void
fit_to_node (TksFlameView *self, guint32 node)
{
  self->zoomed = node;
  self->start = (double) tks_flame_get_start (self->tree, node) / whole_weight (self);
  self->width = node == TKS_ROOT ? 1 : (double) self->tree->nodes[node].total / whole_weight (self);
}

static void
zoom_to_node (TksFlameView *self, guint32 node)
{
  fit_to_node (self, node);
  scroll_to_depth (self, self->tree->nodes[node].depth,
                   0.7 * self->viewport.height / self->viewport.row_height);
  update (self);
}

static void
reveal (TksFlameView *self, guint32 node)
{
  double start = (double) tks_flame_get_start (self->tree, node) / whole_weight (self);
  double width = (double) self->tree->nodes[node].total / whole_weight (self);
  gboolean is_too_narrow = width / self->width * gtk_widget_get_width (GTK_WIDGET (self))
                           < MIN_REVEALED_PX;

  if (is_too_narrow && gtk_widget_get_width (GTK_WIDGET (self)) > 0)
    self->width = width * 10;
  if (is_too_narrow || start >= self->start + self->width * 0.999
      || start + width <= self->start + self->width * 0.001)
    {
      self->zoomed = TKS_NONE;
      self->start = start + (width - self->width) / 2;
    }
  scroll_to_depth (self, self->tree->nodes[node].depth, 1);
}

void
tks_flame_view_pick (TksFlameView *self, guint32 node)
{
  self->picked = node;
  if (node != TKS_NONE)
    reveal (self, node);
  update (self);
}

guint32
tks_flame_view_get_picked (TksFlameView *self)
{
  return self->picked;
}

void
tks_flame_view_set_tree (TksFlameView *self, TksTree *tree, TksMatches *matches)
{
  g_autoptr (TksTree) old_tree = g_steal_pointer (&self->tree);
  g_autoptr (TksMatches) old_matches = g_steal_pointer (&self->matches);

  self->tree = tks_tree_ref (tree);
  self->matches = matches != NULL ? tks_matches_ref (matches) : NULL;
  if (self->picked != TKS_NONE)
    self->picked = tks_tree_find_same (tree, old_tree, self->picked);
  if (self->zoomed != TKS_NONE)
    {
      guint32 zoomed = tks_tree_find_same (tree, old_tree, self->zoomed);
      fit_to_node (self, zoomed != TKS_NONE ? zoomed : TKS_ROOT);
    }
  update (self);
}

static void
zoom_around (TksFlameView *self, double factor, double anchor)
{
  double width = CLAMP (self->width / factor, 1 / whole_weight (self), 1);

  self->zoomed = TKS_NONE;
  self->start += anchor * (self->width - width);
  self->width = width;
  update (self);
}

static void
tks_flame_view_zoom_at (TksChart *chart, double factor, double x)
{
  const TksScale *scale = &TKS_FLAME_VIEW (chart)->viewport.scale;

  zoom_around (TKS_FLAME_VIEW (chart), factor,
               (x - scale->start_px) / (scale->end_px - scale->start_px));
}

/* Zooming by key closes in on the picked box, if that is in view. */
void
tks_flame_view_zoom (TksFlameView *self, double factor)
{
  for (gsize i = 0; i < self->boxes.len && self->picked != TKS_NONE; i++)
    if (self->boxes.at[i].node == self->picked)
      {
        tks_flame_view_zoom_at (TKS_CHART (self), factor,
                                self->boxes.at[i].rect.x + self->boxes.at[i].rect.width / 2);
        return;
      }
  zoom_around (self, factor, 0.5);
}

gboolean
tks_flame_view_is_zoomed (TksFlameView *self)
{
  return self->width < 1;
}

static void
on_released (TksFlameView *self, int n_presses, double x, double y)
{
  const TksFlameBox *box = tks_flame_hit (&self->boxes, x, y);

  if (self->tree == NULL)
    return;
  self->picked = box != NULL ? box->node : TKS_NONE;
  if (n_presses == 2)
    zoom_to_node (self, box != NULL ? box->node : TKS_ROOT);
  else
    update (self);
  g_signal_emit (self, picked_signal, 0);
}

static void
on_drag_begin (TksFlameView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag_start = self->start;
  self->drag_depth_px = self->depth_px;
}

static void
on_drag_update (TksFlameView *self, double dx, double dy, GtkGesture *gesture)
{
  if (gtk_gesture_get_sequence_state (gesture, NULL) != GTK_EVENT_SEQUENCE_CLAIMED
      && !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->zoomed = TKS_NONE;
  self->start = self->drag_start
                - dx * tks_scale_get_resolution (&self->viewport.scale) / whole_weight (self);
  self->depth_px = self->drag_depth_px - dy;
  tks_chart_update (self);
}

static guint32
neighbour (const TksTree *tree, guint32 node, guint keyval)
{
  const TksTreeNode *nodes = tree->nodes;

  if (keyval == GDK_KEY_Down)
    return node + 1 < nodes[node].end ? node + 1 : node;
  if (keyval == GDK_KEY_Up)
    return node != TKS_ROOT ? nodes[node].parent : node;

  /* Sideways it is the next box of the row, whoever its parent is. */
  guint32 step = keyval == GDK_KEY_Right ? 1 : G_MAXUINT32;
  for (guint32 other = node + step; other < tree->n_nodes; other += step)
    if (nodes[other].depth == nodes[node].depth)
      return other;
  return node;
}

static gboolean
on_key_pressed (TksFlameView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  double factor;
  double shift;

  if (self->tree == NULL || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down)
    {
      tks_flame_view_pick (
          self, self->picked != TKS_NONE ? neighbour (self->tree, self->picked, keyval) : TKS_ROOT);
      g_signal_emit (self, picked_signal, 0);
    }
  else if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter)
    zoom_to_node (self, self->picked != TKS_NONE ? self->picked : TKS_ROOT);
  else if (tks_key_to_motion (keyval, modifiers, &factor, &shift))
    {
      self->start += shift * self->width;
      tks_flame_view_zoom (self, factor);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_scrolled (TksFlameView *self, GtkAdjustment *adjustment)
{
  if (self->is_adjusting)
    return;
  if (adjustment == self->adjustments[GTK_ORIENTATION_VERTICAL])
    self->depth_px = gtk_adjustment_get_value (adjustment);
  else if (gtk_adjustment_get_upper (adjustment) > 0)
    {
      self->zoomed = TKS_NONE;
      self->start = gtk_adjustment_get_value (adjustment) / gtk_adjustment_get_upper (adjustment);
    }
  tks_chart_update (self);
}

static void
tks_flame_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, TKS_FLAME_VIEW (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
tks_flame_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id != PROP_HADJUSTMENT && id != PROP_VADJUSTMENT)
    return;

  GtkAdjustment **adjustment = &TKS_FLAME_VIEW (object)->adjustments[id - PROP_HADJUSTMENT];
  if (*adjustment != NULL)
    g_signal_handlers_disconnect_by_data (*adjustment, object);
  g_set_object (adjustment, g_value_get_object (value));
  if (*adjustment != NULL)
    g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (on_scrolled), object,
                             G_CONNECT_SWAPPED);
}

static void
tks_flame_view_finalize (GObject *object)
{
  TksFlameView *self = TKS_FLAME_VIEW (object);

  g_clear_pointer (&self->tree, tks_tree_unref);
  g_clear_pointer (&self->matches, tks_matches_unref);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  tks_column_clear (&self->boxes);

  G_OBJECT_CLASS (tks_flame_view_parent_class)->finalize (object);
}

static void
tks_flame_view_class_init (TksFlameViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  TksChartClass *chart_class = TKS_CHART_CLASS (klass);

  object_class->finalize = tks_flame_view_finalize;
  object_class->get_property = tks_flame_view_get_property;
  object_class->set_property = tks_flame_view_set_property;
  chart_class->layout = tks_flame_view_layout;
  chart_class->paint = tks_flame_view_paint;
  chart_class->paint_overlay = tks_flame_view_paint_overlay;
  chart_class->zoom = tks_flame_view_zoom_at;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  picked_signal = tks_signal_new ("picked", klass);
}

static void
tks_flame_view_init (TksFlameView *self)
{
  GtkGesture *drag = tks_add_controller (self, gtk_gesture_drag_new (), "drag-begin",
                                         G_CALLBACK (on_drag_begin));

  self->width = 1;
  self->picked = self->zoomed = TKS_NONE;
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  tks_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
}
