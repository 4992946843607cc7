#include "ui/widgets/tks-actions.h"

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
