/* The commands of the tree explorer: options, transforms, search steps and copying. */
#include "analysis/time/tks-time-tree.h"
#include "ui/tree/tks-tree-explorer-private.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

static const char *const view_names[] = { "time-order", "flame", "sandwich", "call-tree", NULL };

static guint32
picked_node (TksTreeExplorer *self)
{
  return tks_flame_view_get_picked (self->flame);
}

static void
follow_transforms (TksTreeExplorer *self)
{
  tks_breadcrumbs_fill (self->breadcrumbs, &self->query, "tree.remove-transform",
                        GTK_WIDGET (self));
  gtk_widget_set_visible (self->breadcrumb_bar, tks_query_count_transforms (&self->query) > 0);
  tks_tree_explorer_refresh (self);
}

void
tks_tree_explorer_remove_transform (TksTreeExplorer *self, guint index)
{
  if (index >= tks_query_count_transforms (&self->query))
    return;
  tks_query_remove_transform (&self->query, index);
  follow_transforms (self);
}

static void
on_remove_transform (GSimpleAction *action, GVariant *index, gpointer self)
{
  tks_tree_explorer_remove_transform (self, g_variant_get_uint32 (index));
}

static void
on_transform (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  TksTreeExplorer *self = user_data;

  if (tks_flame_view_transform_picked (self->flame, g_variant_get_string (name, NULL),
                                       &self->query))
    follow_transforms (self);
}

static void
on_copy_name (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksTreeExplorer *self = user_data;
  g_autofree char *name = tks_frame_dup_name (
      tks_tree_get_frame (self->shown.tree, picked_node (self)));

  tks_copy_text (user_data, name);
}

static void
on_copy_location (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksTreeExplorer *self = user_data;
  tks_copy_text (user_data, tks_tree_get_frame (self->shown.tree, picked_node (self))->location);
}

static void
on_copy_stack (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksTreeExplorer *self = user_data;
  g_autoptr (GPtrArray) frames = tks_tree_list_frames (self->shown.tree, picked_node (self));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < frames->len; i++)
    {
      const TksFrame *frame = g_ptr_array_index (frames, i);

      tks_frame_append_name (frame, text);
      if (*frame->file != '\0')
        g_string_append_printf (text, " (%s)", frame->location);
      g_string_append_c (text, '\n');
    }
  tks_copy_text (user_data, text->str);
}

static void
on_step_match (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksTreeExplorer *self = user_data;
  gboolean is_forward = g_str_equal (g_action_get_name (G_ACTION (action)), "next-match");

  tks_tree_explorer_pick (self,
                          tks_matches_step (self->shown.matches, picked_node (self), is_forward));
}

static void
on_menu (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_context_menu_show (TKS_TREE_EXPLORER (self)->popover, -1, -1);
}

/* The view under the pointer has already picked what was clicked. */
static void
on_secondary_click (TksTreeExplorer *self, int n_presses, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (target != NULL && picked_node (self) != TKS_NONE
      && (target == GTK_WIDGET (self->flame)
          || gtk_widget_get_ancestor (target, TKS_TYPE_TABLE_VIEW) != NULL))
    tks_context_menu_show (self->popover, x, y);
}

void
tks_tree_explorer_update_actions (TksTreeExplorer *self)
{
  const TksRun *run = tks_session_get_run (self->session);
  const TksProfile *profile = tks_run_get_profile (run, self->query.source);
  gboolean has_pick = picked_node (self) != TKS_NONE;
  gboolean has_matches = self->shown.matches != NULL && self->shown.matches->nodes.len > 0;
  gboolean is_time = self->query.source != TKS_SOURCE_HEAP;
  gboolean has_samples = is_time && profile->samples.len > 0;
  gboolean is_sampled = profile == &run->sampled_stacks;
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } states[] = {
    { "source", is_time && tks_profile_has_data (&run->cost_centres)
                    && tks_profile_has_data (&run->sampled_stacks) },
    { "weight", profile->costs[TKS_WEIGHT_TIME].len > 0 },
    { "built-ins", is_time && !is_sampled },
    { "dialect", is_sampled },
    { "capabilities", has_samples && !is_sampled && profile->lanes.len > 1 },
    { "lanes", is_sampled },
    { "menu", has_pick },
    { "transform", has_pick },
    { "copy-name", has_pick },
    { "copy-stack", has_pick },
    { "copy-location",
      has_pick && *tks_tree_get_frame (self->shown.tree, picked_node (self))->file != '\0' },
    { "next-match", has_matches },
    { "previous-match", has_matches },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (states); i++)
    tks_actions_enable (self->actions, states[i].name, states[i].is_enabled);
  gtk_widget_set_visible (self->time_order_button, has_samples);
}

static void
on_view_changed (TksTreeExplorer *self)
{
  /* A report has no times to put in order. */
  if (!gtk_widget_get_visible (self->time_order_button)
      && tks_actions_get (self->actions, "view") == TKS_VIEW_TIME_ORDER)
    tks_actions_set (self->actions, "view", TKS_VIEW_FLAME);
  tks_tree_explorer_refresh (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
tks_tree_explorer_add_actions (TksTreeExplorer *self)
{
  static const GActionEntry entries[] = {
    { "transform", on_transform, "s" },    { "remove-transform", on_remove_transform, "u" },
    { "copy-name", on_copy_name },         { "copy-stack", on_copy_stack },
    { "copy-location", on_copy_location }, { "next-match", on_step_match },
    { "previous-match", on_step_match },   { "menu", on_menu },
  };
  GActionMap *map = tks_widget_add_actions (self, "tree", entries, G_N_ELEMENTS (entries));
  GCallback refresh = G_CALLBACK (tks_tree_explorer_refresh);

  self->actions = map;
  tks_actions_add_choice (map, "view", view_names, TKS_VIEW_FLAME, G_CALLBACK (on_view_changed),
                          self);
  tks_actions_add_choice (map, "source", tks_source_names, TKS_SOURCE_DEFAULT, refresh, self);
  tks_actions_add_choice (map, "weight", tks_weight_names, TKS_WEIGHT_TIME, refresh, self);
  tks_actions_add_choice (map, "built-ins", tks_built_ins_names, TKS_BUILT_INS_BUSY, refresh, self);
  tks_actions_add_choice (map, "dialect", tks_dialect_names, TKS_DIALECT_DETECTED, refresh, self);
  tks_actions_add_choice (map, "lanes", tks_lanes_names, TKS_LANES_MERGED, refresh, self);
  tks_actions_add_choice (map, "grouping", tks_grouping_names, TKS_GROUP_BY_FUNCTION, refresh,
                          self);
  tks_actions_add_toggle (map, "capabilities", FALSE, refresh, self);
  tks_actions_add_toggle (map, "grows-up", FALSE, refresh, self);
  tks_actions_add_toggle (map, "inverted", FALSE, refresh, self);
  tks_actions_add_toggle (map, "regex", FALSE, refresh, self);

  self->popover = tks_context_menu_new (self, self->frame_menu, G_CALLBACK (on_secondary_click));
}

/* The digits are speedscope's. */
void
tks_tree_explorer_add_shortcuts (GtkWidgetClass *widget_class)
{
  static const char *const shortcuts[][3] = {
    { "1", "tree.view", "time-order" },
    { "2", "tree.view", "flame" },
    { "3", "tree.view", "sandwich" },
    { "4", "tree.view", "call-tree" },
    { "i", "tree.inverted" },
    { "<Control>c", "tree.copy-name" },
    { "<Control><Shift>c", "tree.copy-stack" },
    { "<Control>g", "tree.next-match" },
    { "<Control><Shift>g", "tree.previous-match" },
    { "Menu|<Shift>F10", "tree.menu" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    tks_widget_class_add_shortcut (widget_class, shortcuts[i][0], shortcuts[i][1], shortcuts[i][2]);
  tks_widget_class_add_transform_shortcuts (widget_class, "tree.transform");
}
