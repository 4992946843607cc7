#include "ui/widgets/tks-flame-view.h"

#include "analysis/tks-enums.h"
#include "base/tks-units.h"
#include "chart/flame/tks-flame-scene.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define KEY_PAN_STEP 0.2

struct _TksFlameView
{
  TksChart parent_instance;

  TksFlameScene scene;
  TksFlameView *peer;
  GtkAdjustment *adjustments[2]; /* By orientation. */
  gboolean is_adjusting;

  gboolean drags_minimap;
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
static guint activated_signal;
static guint moved_signal;

static void
configure (TksFlameView *self, GtkOrientation orientation, double value, double page, double upper)
{
  self->is_adjusting = TRUE;
  if (self->adjustments[orientation] != NULL)
    gtk_adjustment_configure (self->adjustments[orientation], value, 0, upper, page / 10,
                              page * 0.9, page);
  self->is_adjusting = FALSE;
}

/* From the distance to the root to the distance to the top, or back. */
static double
flip_if_growing_up (const TksFlameScene *scene, double distance)
{
  return scene->grows_up ? scene->full_height - scene->body.height - distance : distance;
}

static void
tks_flame_view_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TksFlameView *self = TKS_FLAME_VIEW (chart);
  TksFlameScene *scene = &self->scene;

  tks_flame_scene_layout (scene, canvas, width, height);
  configure (self, GTK_ORIENTATION_HORIZONTAL, scene->start / scene->width * width, width,
             width / scene->width);
  configure (self, GTK_ORIENTATION_VERTICAL, flip_if_growing_up (scene, scene->depth_px),
             scene->body.height, scene->full_height);
}

static void
tks_flame_view_paint (TksChart *chart, TksCanvas *canvas)
{
  tks_flame_scene_paint (&TKS_FLAME_VIEW (chart)->scene, canvas);
}

static const TksFlameBox *
box_hovered_in_peer (TksFlameView *self)
{
  if (self->peer == NULL || self->scene.tree == NULL)
    return NULL;

  const TksFlameScene *other = &self->peer->scene;
  TksPointer pointer = tks_chart_get_pointer (self->peer);
  const TksFlameBox *box = pointer.is_inside ? tks_flame_scene_hit (other, pointer.x, pointer.y)
                                             : NULL;
  return box != NULL ? tks_flame_scene_find_box (
             &self->scene, tks_tree_find_same (self->scene.tree, other->tree, box->node))
                     : NULL;
}

static void
tks_flame_view_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer, TksCard *card)
{
  const TksFlameScene *scene = &TKS_FLAME_VIEW (chart)->scene;
  const TksFlameBox *hovered = pointer.is_inside ? tks_flame_scene_hit (scene, pointer.x, pointer.y)
                                                 : NULL;

  tks_flame_scene_paint_marks (
      scene, canvas, hovered != NULL ? hovered : box_hovered_in_peer (TKS_FLAME_VIEW (chart)));
  if (hovered != NULL)
    tks_flame_scene_describe (scene, hovered, card);
}

static void
update (TksFlameView *self)
{
  const TksFlameScene *scene = &self->scene;

  tks_chart_update (self);
  if (scene->tree == NULL)
    return;

  double extent = scene->viewport.scale.end - scene->viewport.scale.start;
  /* The widths of a difference are of both runs at once, and so no time that either had. */
  g_autofree char *shown = scene->tree->sequence != NULL ? tks_format_duration (extent)
                           : scene->tree->changes != NULL
                               ? tks_format_share (scene->width)
                               : tks_tree_format_weight (scene->tree,
                                                         MIN (tks_round_amount (extent),
                                                              tks_tree_get_total (scene->tree)));
  g_autoptr (GString) description = g_string_new (NULL);
  /* Translators: for screen readers. %s is such as "1.20 s (45.0%)". */
  g_string_printf (description, _ ("Showing %s"), shown);
  if (scene->picked != TKS_NONE)
    {
      g_auto (TksCard) card = { 0 };
      tks_flame_describe (scene->tree, scene->picked, &card);
      g_autofree char *text = tks_card_to_text (&card);
      g_string_append_printf (description, "\n%s", text);
    }
  tks_chart_set_description (self, description->str);
}

/* Call it when the user has picked or moved something. */
static void
lead (TksFlameView *self)
{
  g_signal_emit (self, moved_signal, 0);
  if (self->peer == NULL)
    return;
  tks_flame_scene_follow (&self->peer->scene, &self->scene);
  update (self->peer);
}

void
tks_flame_view_link (TksFlameView *self, TksFlameView *other)
{
  TksFlameView *views[] = { self, other };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      GtkEventController *motion = gtk_event_controller_motion_new ();

      views[i]->peer = views[1 - i];
      g_signal_connect_object (motion, "motion", G_CALLBACK (gtk_widget_queue_draw), views[i]->peer,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (motion, "leave", G_CALLBACK (gtk_widget_queue_draw), views[i]->peer,
                               G_CONNECT_SWAPPED);
      gtk_widget_add_controller (GTK_WIDGET (views[i]), motion);
      g_signal_connect (views[i], "picked", G_CALLBACK (lead), NULL);
    }
}

void
tks_flame_view_set_style (TksFlameView *self, gboolean grows_up, gboolean has_minimap)
{
  self->scene.grows_up = grows_up;
  self->scene.has_minimap = has_minimap;
  update (self);
}

void
tks_flame_view_set_tree (TksFlameView *self, TksTree *tree, TksMatches *matches)
{
  tks_flame_scene_set_tree (&self->scene, tree, matches);
  update (self);
}

TksTree *
tks_flame_view_get_tree (TksFlameView *self)
{
  return self->scene.tree;
}

void
tks_flame_view_pick (TksFlameView *self, guint32 node)
{
  self->scene.picked = node;
  if (node != TKS_NONE && gtk_widget_get_mapped (GTK_WIDGET (self)))
    tks_flame_scene_reveal (&self->scene, node);
  update (self);
}

guint32
tks_flame_view_get_picked (TksFlameView *self)
{
  return self->scene.picked;
}

static void
tks_flame_view_zoom_at (TksChart *chart, double factor, double x)
{
  tks_flame_scene_zoom (&TKS_FLAME_VIEW (chart)->scene, factor, x);
  update (TKS_FLAME_VIEW (chart));
  lead (TKS_FLAME_VIEW (chart));
}

/* Zooming by key closes in on the picked box, if that is in view. */
void
tks_flame_view_zoom (TksFlameView *self, double factor)
{
  const TksFlameBox *box = tks_flame_scene_find_box (&self->scene, self->scene.picked);
  const TksRect *focus = box != NULL ? &box->rect : &self->scene.body;

  tks_flame_view_zoom_at (TKS_CHART (self), factor, focus->x + focus->width / 2);
}

gboolean
tks_flame_view_is_zoomed (TksFlameView *self)
{
  return self->scene.width < 1;
}

/* Without a box, it shows everything. */
static void
activate (TksFlameView *self, const TksFlameBox *box)
{
  if (box != NULL)
    tks_flame_scene_zoom_to_box (&self->scene, box);
  else
    tks_flame_scene_zoom (&self->scene, TKS_ZOOM_RESET, 0);
  update (self);
  lead (self);
  if (self->scene.picked != TKS_NONE)
    g_signal_emit (self, activated_signal, 0);
}

static void
on_click (TksFlameView *self, int n_presses, double x, double y)
{
  const TksFlameBox *box = tks_flame_scene_hit (&self->scene, x, y);

  if (self->scene.tree == NULL || y < self->scene.body.y)
    return;
  self->scene.picked = box != NULL ? box->node : TKS_NONE;
  if (n_presses == 2)
    activate (self, box);
  else
    update (self);
  g_signal_emit (self, picked_signal, 0);
}

static void
on_drag_update (TksFlameView *self, double dx, double dy, GtkGesture *gesture)
{
  TksFlameScene *scene = &self->scene;

  if (!self->drags_minimap
      && gtk_gesture_get_sequence_state (gesture, NULL) != GTK_EVENT_SEQUENCE_CLAIMED
      && !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  scene->zoomed = TKS_NONE;
  scene->start = self->drag_start
                 + dx / scene->body.width * (self->drags_minimap ? 1 : -scene->width);
  if (!self->drags_minimap)
    scene->depth_px = self->drag_depth_px + (scene->grows_up ? dy : -dy);
  tks_chart_update (self);
  lead (self);
}

static void
on_drag_begin (TksFlameView *self, double x, double y, GtkGesture *gesture)
{
  const TksFlameScene *scene = &self->scene;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drags_minimap = scene->tree != NULL && scene->tree->sequence == NULL && y < scene->body.y;
  self->drag_start = self->drags_minimap
                         ? (x - scene->body.x) / scene->body.width - scene->width / 2
                         : scene->start;
  self->drag_depth_px = scene->depth_px;
  if (self->drags_minimap)
    on_drag_update (self, 0, 0, gesture);
}

static guint32
neighbour (const TksFlameScene *scene, guint keyval)
{
  const TksTreeNode *nodes = scene->tree->nodes;
  guint32 node = scene->picked;

  if (node == TKS_NONE)
    return TKS_ROOT;
  if (keyval == (scene->grows_up ? GDK_KEY_Up : GDK_KEY_Down))
    return node + 1 < nodes[node].end ? node + 1 : node;
  if (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down)
    return node != TKS_ROOT ? nodes[node].parent : node;

  /* Sideways it is the next box of the row, whoever its parent is. */
  guint32 step = keyval == GDK_KEY_Right ? 1 : G_MAXUINT32;
  for (guint32 other = node + step; other < scene->tree->n_nodes; other += step)
    if (nodes[other].depth == nodes[node].depth)
      return other;
  return node;
}

static gboolean
on_key_pressed (TksFlameView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  TksFlameScene *scene = &self->scene;
  double factor;
  double shift;

  if (scene->tree == NULL || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (modifiers & GDK_SHIFT_MASK && (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right))
    {
      scene->start += (keyval == GDK_KEY_Left ? -KEY_PAN_STEP : KEY_PAN_STEP) * scene->width;
      tks_flame_view_zoom (self, 1);
    }
  else if (keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down)
    {
      tks_flame_view_pick (self, neighbour (scene, keyval));
      g_signal_emit (self, picked_signal, 0);
    }
  else if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter)
    activate (self, tks_flame_scene_find_box (scene, scene->picked));
  /* A and D do not pan here: D drops a function. */
  else if (tks_key_to_motion (keyval, modifiers, &factor, &shift) && shift == 0)
    tks_flame_view_zoom (self, factor);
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
    self->scene.depth_px = flip_if_growing_up (&self->scene, gtk_adjustment_get_value (adjustment));
  else if (gtk_adjustment_get_upper (adjustment) > 0)
    {
      self->scene.zoomed = TKS_NONE;
      self->scene.start = gtk_adjustment_get_value (adjustment)
                          / gtk_adjustment_get_upper (adjustment);
    }
  tks_chart_update (self);
  lead (self);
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

  tks_flame_scene_clear (&self->scene);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);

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
  activated_signal = tks_signal_new ("activated", klass);
  moved_signal = tks_signal_new ("moved", klass);
}

static void
tks_flame_view_init (TksFlameView *self)
{
  GtkGesture *drag = tks_add_controller (self, gtk_gesture_drag_new (), "drag-begin",
                                         G_CALLBACK (on_drag_begin));

  tks_flame_scene_init (&self->scene);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  tks_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tks_add_secondary_click (self, "pressed", G_CALLBACK (on_click));
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
}
