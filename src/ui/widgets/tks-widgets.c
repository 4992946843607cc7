#include "ui/widgets/tks-widgets.h"

#include "config.h"

#include <glib/gi18n.h>

GSettings *
tks_get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = g_settings_new (TKS_APP_ID);
  return settings;
}

TksTheme
tks_current_theme (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  return tks_theme_new (adw_style_manager_get_dark (style),
                        adw_style_manager_get_high_contrast (style));
}

GtkWidget *
tks_label_new (const char *text, const char *style_classes)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  g_auto (GStrv) classes = g_strsplit (style_classes, " ", -1);

  for (gsize i = 0; classes[i] != NULL; i++)
    gtk_widget_add_css_class (label, classes[i]);
  return label;
}

GtkWidget *
tks_wrapping_label_new (const char *text, const char *style_classes)
{
  GtkWidget *label = tks_label_new (text, style_classes);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A hyphen in a broken name or flag would look like part of it. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE,
                "attributes", attributes, NULL);
  return label;
}

void
tks_widget_show_trend (GtkWidget *widget, TksTrend trend)
{
  (trend == TKS_TREND_BETTER ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget,
                                                                                        "better");
  (trend == TKS_TREND_WORSE ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget,
                                                                                       "worse");
}

void
tks_status_page_set_text (AdwStatusPage *page, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *markup = g_markup_escape_text (valid, -1);

  adw_status_page_set_description (page, markup);
}

void
tks_toast (GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  if (overlay != NULL)
    adw_toast_overlay_add_toast (
        ADW_TOAST_OVERLAY (overlay),
        g_object_new (ADW_TYPE_TOAST, "title", markup, "timeout", 2, NULL));
}

void
tks_copy_text (GtkWidget *widget, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  tks_toast (widget, _ ("Copied to the clipboard"));
}

void
tks_remove_children (gpointer container)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (container)) != NULL)
    gtk_widget_unparent (child);
}

gpointer
tks_add_controller (gpointer widget, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, widget);
  gtk_widget_add_controller (widget, controller);
  return controller;
}

gpointer
tks_add_secondary_click (gpointer widget, const char *signal, GCallback handler)
{
  return tks_add_controller (
      widget, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL), signal,
      handler);
}

static void
empty_menu (GtkWidget *popover)
{
  g_autoptr (GPtrArray) menus = g_ptr_array_new_with_free_func (g_object_unref);
  GMenuModel *menu = NULL;

  g_object_get (popover, "menu-model", &menu, NULL);
  if (menu != NULL)
    g_ptr_array_add (menus, menu);
  for (guint i = 0; i < menus->len; i++)
    {
      for (int item = 0; item < g_menu_model_get_n_items (menus->pdata[i]); item++)
        {
          g_autoptr (GMenuLinkIter) links = g_menu_model_iterate_item_links (menus->pdata[i], item);

          while (g_menu_link_iter_get_next (links, NULL, &menu))
            g_ptr_array_add (menus, menu);
        }
      if (G_IS_MENU (menus->pdata[i]))
        g_menu_remove_all (menus->pdata[i]);
    }
}

void
tks_empty_menus (GtkWidget *widget)
{
  GQueue waiting = G_QUEUE_INIT;

  for (; widget != NULL; widget = g_queue_pop_head (&waiting))
    if (GTK_IS_POPOVER_MENU (widget))
      empty_menu (widget);
    else
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_queue_push_tail (&waiting, child);
}

void
tks_widget_class_add_shortcut (GtkWidgetClass *widget_class, const char *trigger,
                               const char *action, const char *target)
{
  g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                                                       gtk_named_action_new (action));

  if (target != NULL)
    gtk_shortcut_set_arguments (shortcut, g_variant_new_string (target));
  gtk_widget_class_add_shortcut (widget_class, shortcut);
}

void
tks_menu_append_plain (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GString) escaped = g_string_new (label);

  g_string_replace (escaped, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (escaped->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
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

void
tks_widget_class_set_template (GtkWidgetClass *widget_class, const char *path)
{
  g_autofree char *resource = g_strconcat (TKS_RESOURCE_PATH "/", path, NULL);

  gtk_widget_class_set_template_from_resource (widget_class, resource);
}

void
tks_present_window (GtkWindow *parent, const char *title, GtkWidget *content)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkEventController *escape = gtk_shortcut_controller_new ();
  GtkWidget *window = g_object_new (ADW_TYPE_WINDOW, "title", title, "transient-for", parent,
                                    "modal", TRUE, "destroy-with-parent", TRUE, "default-width",
                                    600, "default-height", 580, "content", box, NULL);

  gtk_box_append (box, adw_header_bar_new ());
  gtk_box_append (box, content);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (escape),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (window, escape);
  gtk_window_present (GTK_WINDOW (window));
}
