#include "ui/widgets/tks-actions.h"

#define NAMES_KEY "tks-names"

int
tks_names_find (const char *const *names, const char *name)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], name))
      return i;
  return -1;
}

static void
on_choose (GSimpleAction *action, GVariant *state, gpointer names)
{
  if (tks_names_find (names, g_variant_get_string (state, NULL)) >= 0)
    g_simple_action_set_state (action, state);
}

static void
add (GActionMap *map, GSimpleAction *action, GCallback changed, gpointer owner)
{
  g_signal_connect_object (action, "notify::state", changed, owner, G_CONNECT_SWAPPED);
  g_action_map_add_action (map, G_ACTION (action));
  g_object_unref (action);
}

void
tks_actions_add_choice (GActionMap *map, const char *name, const char *const *names, int initial,
                        GCallback changed, gpointer owner)
{
  GSimpleAction *action = g_simple_action_new_stateful (name, G_VARIANT_TYPE_STRING,
                                                        g_variant_new_string (names[initial]));

  g_object_set_data (G_OBJECT (action), NAMES_KEY, (gpointer) names);
  g_signal_connect (action, "change-state", G_CALLBACK (on_choose), (gpointer) names);
  add (map, action, changed, owner);
}

void
tks_actions_add_toggle (GActionMap *map, const char *name, gboolean initial, GCallback changed,
                        gpointer owner)
{
  add (map, g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (initial)), changed,
       owner);
}

int
tks_actions_get (GActionMap *map, const char *name)
{
  GAction *action = g_action_map_lookup_action (map, name);
  const char *const *names = g_object_get_data (G_OBJECT (action), NAMES_KEY);
  g_autoptr (GVariant) state = g_action_get_state (action);

  return names != NULL ? tks_names_find (names, g_variant_get_string (state, NULL))
                       : g_variant_get_boolean (state);
}

void
tks_actions_set (GActionMap *map, const char *name, int value)
{
  GAction *action = g_action_map_lookup_action (map, name);
  const char *const *names = g_object_get_data (G_OBJECT (action), NAMES_KEY);

  g_simple_action_set_state (G_SIMPLE_ACTION (action), names != NULL
                                                           ? g_variant_new_string (names[value])
                                                           : g_variant_new_boolean (value));
}

void
tks_actions_enable (GActionMap *map, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)),
                               is_enabled);
}

GActionMap *
tks_widget_add_actions (gpointer widget, const char *prefix, const GActionEntry *entries,
                        int n_entries)
{
  GSimpleActionGroup *group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, n_entries, widget);
  gtk_widget_insert_action_group (widget, prefix, G_ACTION_GROUP (group));
  g_object_set_data_full (widget, prefix, group, g_object_unref);
  return G_ACTION_MAP (group);
}
