#include "ui/widgets/tks-bindings.h"

#include "view/options/tks-options.h"

static GVariant *
get_state (gpointer options, const TksOption *option)
{
  g_auto (GStrv) parts = g_strsplit (option->stands_for != NULL ? option->stands_for : option->name,
                                     "=", 2);
  g_auto (GStrv) texts = tks_options_dup_texts (options, parts[0]);

  if (option->kind == TKS_OPTION_SHORTHAND)
    return g_variant_new_boolean (g_strcmp0 (texts[0], parts[1]) == 0);
  return option->kind == TKS_OPTION_SWITCH ? g_variant_new_boolean (texts[0] != NULL)
                                           : g_variant_new_string (texts[0]);
}

static void
follow_option (gpointer options, GParamSpec *spec, GSimpleAction *action)
{
  g_simple_action_set_state (
      action,
      get_state (options, tks_options_find (options, g_action_get_name (G_ACTION (action)))));
}

static void
on_change_state (GAction *action, GVariant *state, gpointer options)
{
  if (g_variant_is_of_type (state, G_VARIANT_TYPE_STRING))
    tks_options_parse (options, g_action_get_name (action), g_variant_get_string (state, NULL),
                       NULL);
  else if (g_variant_get_boolean (state))
    tks_options_parse (options, g_action_get_name (action), NULL, NULL);
  else
    tks_options_reset (options, g_action_get_name (action));
}

void
tks_bind_actions (GActionMap *map, gpointer options)
{
  g_autoptr (GPtrArray) all = tks_options_list (options);

  for (guint i = 0; i < all->len; i++)
    {
      const TksOption *option = all->pdata[i];
      gboolean is_toggle = option->kind == TKS_OPTION_SWITCH
                           || (option->kind == TKS_OPTION_SHORTHAND && option->argument == NULL);

      if (!is_toggle && option->kind != TKS_OPTION_CHOICE && option->kind != TKS_OPTION_COUNT)
        continue;

      g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
          option->name, is_toggle ? NULL : G_VARIANT_TYPE_STRING, get_state (options, option));
      g_signal_connect_object (action, "change-state", G_CALLBACK (on_change_state), options, 0);
      g_signal_connect_object (options, "notify", G_CALLBACK (follow_option), action, 0);
      g_action_map_add_action (map, G_ACTION (action));
    }
}

typedef struct
{
  GObject *options;
  const char *name;
  const char *separators;
  gboolean is_busy;
} Binding;

#define BINDING_KEY "tks-binding"

static void
read_entry (GtkEditable *entry)
{
  Binding *self = g_object_get_data (G_OBJECT (entry), BINDING_KEY);
  g_auto (GStrv) items = g_strsplit_set (gtk_editable_get_text (entry), self->separators, -1);
  g_autoptr (GObject) draft = g_object_new (G_OBJECT_TYPE (self->options), NULL);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean is_sound = TRUE;

  if (self->is_busy)
    return;

  for (GStrv item = items; *item != NULL; item++)
    if (*(*self->separators != '\0' ? g_strstrip (*item) : *item) != '\0')
      is_sound &= tks_options_parse (draft, self->name, *item, NULL);
  (is_sound ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (entry), "error");

  self->is_busy = TRUE;
  g_object_get_property (draft, self->name, &value);
  g_object_set_property (self->options, self->name, &value);
  self->is_busy = FALSE;
}

static void
fill_entry (GtkEditable *entry)
{
  Binding *self = g_object_get_data (G_OBJECT (entry), BINDING_KEY);
  g_auto (GStrv) texts = tks_options_dup_texts (self->options, self->name);
  g_autofree char *text = g_strjoinv (", ", texts);

  if (self->is_busy)
    return;

  self->is_busy = TRUE;
  gtk_editable_set_text (entry, text);
  self->is_busy = FALSE;
}

static void
free_binding (gpointer self)
{
  g_object_unref (((Binding *) self)->options);
  g_free (self);
}

void
tks_bind_entry (GtkEditable *entry, gpointer options, const char *name, const char *separators)
{
  Binding binding = { g_object_ref (options), name, separators };
  g_autofree char *signal = g_strconcat ("notify::", name, NULL);

  g_object_set_data_full (G_OBJECT (entry), BINDING_KEY, g_memdup2 (&binding, sizeof binding),
                          free_binding);
  fill_entry (entry);
  g_signal_connect (entry, GTK_IS_SEARCH_ENTRY (entry) ? "search-changed" : "changed",
                    G_CALLBACK (read_entry), NULL);
  g_signal_connect_object (options, signal, G_CALLBACK (fill_entry), entry, G_CONNECT_SWAPPED);
}
