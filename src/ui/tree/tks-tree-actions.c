/* The commands of the tree explorer: options, transforms, search steps and copying. */
#include "analysis/time/tks-time-tree.h"
#include "ui/pages/tks-own-code.h"
#include "ui/tree/tks-tree-explorer-private.h"

static guint32
picked_node (TksTreeExplorer *self)
{
  return tks_flame_view_get_picked (self->flame);
}

static void
on_transform (GSimpleAction *action, GVariant *kind, gpointer self)
{
  tks_page_transform (self, TKS_TREE_EXPLORER (self)->flame, kind);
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
offer_sources (TksTreeExplorer *self, const gboolean *has_tree, gboolean has_choice)
{
  GtkWidget *button = gtk_widget_get_first_child (self->source_buttons);

  for (TksTreeKind kind = TKS_TREE_COST_CENTRES; kind < TKS_TREE_HEAP;
       kind++, button = gtk_widget_get_next_sibling (button))
    gtk_widget_set_visible (button, has_tree[kind]);
  gtk_widget_set_visible (self->source_buttons, has_choice);
}

gboolean
tks_tree_explorer_has_weights (TksTreeExplorer *self)
{
  const TksRun *run = tks_page_get_run (self);
  TksTreeKind kind = self->options->query.kind;

  if (kind == TKS_TREE_SPANS)
    return run->timing_markers.len > 0 && self->options->query.weight != TKS_WEIGHT_ENTRIES;
  return kind != TKS_TREE_HEAP && tks_run_get_profile (run, kind)->costs[TKS_WEIGHT_ALLOC].len > 0;
}

void
tks_tree_explorer_update_actions (TksTreeExplorer *self)
{
  const TksRun *run = tks_page_get_run (self);
  gboolean is_spans = self->options->query.kind == TKS_TREE_SPANS;
  const TksProfile *profile = is_spans ? run->cost_centres
                                       : tks_run_get_profile (run, self->options->query.kind);
  gboolean has_pick = picked_node (self) != TKS_NONE;
  gboolean has_matches = self->shown.matches != NULL && self->shown.matches->nodes.len > 0;
  gboolean is_time = self->options->query.kind != TKS_TREE_HEAP;
  gboolean has_samples = is_time && !is_spans && profile->samples.len > 0
                         && self->options->query.weight == TKS_WEIGHT_TIME;
  gboolean is_sampled = profile == &run->profiles[TKS_PROFILE_STACKS];
  gboolean has_tree[TKS_TREE_HEAP] = { FALSE };
  int n_trees = 0;

  for (TksTreeKind kind = TKS_TREE_COST_CENTRES; kind < TKS_TREE_HEAP; kind++)
    n_trees += has_tree[kind] = tks_run_has_tree (run, kind);
  offer_sources (self, has_tree, is_time && n_trees > 1);

  const struct
  {
    const char *name;
    gboolean is_enabled;
  } states[] = {

    { "weight", tks_tree_explorer_has_weights (self) },
    { "builtins", is_time && !is_sampled && !is_spans },
    { "dialect", is_sampled },
    { "per-capability", has_samples && profile->lanes.len > 1 },
    { "per-thread", has_samples && profile->lanes.at[0].thread != TKS_NONE },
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
    tks_actions_enable (self->page.actions, states[i].name, states[i].is_enabled);
  gtk_widget_set_visible (self->time_order_button, has_samples);

  const TksFrame *frame = has_pick ? tks_tree_get_frame (self->shown.tree, picked_node (self))
                                   : NULL;
  if (frame != NULL && frame->kind == TKS_FRAME_CODE)
    tks_page_offer_module (&self->page, frame->module, frame->package, frame->is_mine);
  else
    tks_page_offer_module (&self->page, "", "", FALSE);
}

void
tks_tree_explorer_add_actions (TksTreeExplorer *self)
{
  static const GActionEntry entries[] = {
    { "transform", on_transform, "s" }, { "copy-name", on_copy_name },
    { "copy-stack", on_copy_stack },    { "copy-location", on_copy_location },
    { "next-match", on_step_match },    { "previous-match", on_step_match },
  };
  g_action_map_add_action_entries (self->page.actions, entries, G_N_ELEMENTS (entries), self);
}

/* The digits are speedscope's. */
void
tks_tree_explorer_add_shortcuts (GtkWidgetClass *widget_class)
{
  static const char *const shortcuts[][3] = {
    { "1", "page.view", "time-order" },
    { "2", "page.view", "flame" },
    { "3", "page.view", "sandwich" },
    { "4", "page.view", "call-tree" },
    { "i", "page.inverted" },
    { "o", "page.only-mine" },
    { "<Control>c", "page.copy-name" },
    { "<Control><Shift>c", "page.copy-stack" },
    { "<Control>g", "page.next-match" },
    { "<Control><Shift>g", "page.previous-match" },

  };

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    tks_widget_class_add_shortcut (widget_class, shortcuts[i][0], shortcuts[i][1], shortcuts[i][2]);
  tks_page_class_add_transform_keys (widget_class);
}
