#include "ui/widgets/tks-widgets.h"

#include "analysis/tks-search.h"

#include <glib/gi18n.h>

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
  tks_toast (widget, _ ("Copied"));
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

GRegex *
tks_search_entry_dup_pattern (GtkEditable *entry, gboolean is_regex)
{
  const char *text = gtk_editable_get_text (entry);
  GRegex *pattern = *text != '\0' ? tks_pattern_new (text, is_regex, NULL) : NULL;

  (*text != '\0' && pattern == NULL ? gtk_widget_add_css_class
                                    : gtk_widget_remove_css_class) (GTK_WIDGET (entry), "error");
  return pattern;
}

guint
tks_signal_new (const char *name, gpointer klass)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 0);
}
