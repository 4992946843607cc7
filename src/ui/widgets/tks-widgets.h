/* Small things that several widgets need. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "chart/tks-palette.h"
#include "view/tks-signal.h"

#include <adwaita.h>

GSettings *tks_get_settings (void);
TksTheme tks_current_theme (void);

/* A label at the start of its line, with @style_classes separated by spaces. Never markup. */
GtkWidget *tks_label_new (const char *text, const char *style_classes);

/* Likewise, for text of any length that the user may want to copy. */
GtkWidget *tks_wrapping_label_new (const char *text, const char *style_classes);

void tks_widget_show_trend (GtkWidget *widget, TksTrend trend);

/* Sets the description from plain text. */
void tks_status_page_set_text (AdwStatusPage *page, const char *text);

/* Copies @text, and says so in the window of @widget. */
void tks_copy_text (GtkWidget *widget, const char *text);
void tks_toast (GtkWidget *widget, const char *text);

/* For a container that lays out plain children, such as a box or a grid. */
void tks_remove_children (gpointer container);

/* Adds a controller, with a handler that takes @widget as its first argument. Returns it. */
gpointer tks_add_controller (gpointer widget, gpointer controller, const char *signal,
                             GCallback handler);

/* Likewise, for the button that opens menus. */
gpointer tks_add_secondary_click (gpointer widget, const char *signal, GCallback handler);

/* For a widget that is being disposed of. GTK never frees a section of a menu that has been in a
 * popover, so this takes the items out of every menu within @widget. */
void tks_empty_menus (GtkWidget *widget);

/* Appends an item whose @label is any text, and so has no mnemonic. */
void tks_menu_append_plain (GMenu *menu, const char *label, const char *action, GVariant *target);

/* @target may be NULL. */
void tks_widget_class_add_shortcut (GtkWidgetClass *widget_class, const char *trigger,
                                    const char *action, const char *target);

void tks_actions_enable (GActionMap *map, const char *name, gboolean is_enabled);

/* Gives @widget a group of actions under @prefix. The widget owns it. */
GActionMap *tks_widget_add_actions (gpointer widget, const char *prefix,
                                    const GActionEntry *entries, int n_entries);

/* @path is below src/ui. GTK finds the types that a template uses by their exported symbols. */
void tks_widget_class_set_template (GtkWidgetClass *widget_class, const char *path);

/* A window of @content over @parent, which Escape closes. */
void tks_present_window (GtkWindow *parent, const char *title, GtkWidget *content);
