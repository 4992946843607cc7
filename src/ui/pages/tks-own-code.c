#include "ui/pages/tks-own-code.h"

static void
remove_name (gpointer options, const char *list, const char *name)
{
  g_auto (GStrv) names = tks_options_dup_texts (options, list);

  tks_options_reset (options, list);
  for (GStrv other = names; *other != NULL; other++)
    if (!g_str_equal (*other, name))
      tks_options_parse (options, list, *other, NULL);
}

static void
on_change_state (GSimpleAction *action, GVariant *state, gpointer options)
{
  g_autofree char *module = g_strdup (g_object_get_data (G_OBJECT (action), "module"));
  gboolean is_mine = g_variant_get_boolean (state);

  g_simple_action_set_state (action, state);
  remove_name (options, is_mine ? "not-mine" : "mine", module);
  tks_options_parse (options, is_mine ? "mine" : "not-mine", module, NULL);
}

void
tks_page_offer_module (TksPage *page, const char *module, const char *package,
                       gboolean is_mine_by_default)
{
  static const GActionEntry entry = { "is-mine", NULL, NULL, "false", on_change_state };
  TksOwnership ownership = tks_options_get_ownership (page->options);

  if (g_action_map_lookup_action (page->actions, entry.name) == NULL)
    g_action_map_add_action_entries (page->actions, &entry, 1, page->options);

  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (page->actions, entry.name));
  g_object_set_data_full (G_OBJECT (action), "module", g_strdup (module), g_free);
  g_simple_action_set_enabled (action, *module != '\0');
  g_simple_action_set_state (
      action, g_variant_new_boolean (*module != '\0'
                                     && tks_ownership_has (&ownership, module,
                                                           package != NULL ? package : "",
                                                           is_mine_by_default)));
}
