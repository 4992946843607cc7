/* Small things that several widgets need. */
#pragma once

#include <adwaita.h>

/* A label at the start of its line, with @style_classes separated by spaces. Never markup. */
GtkWidget *tks_label_new (const char *text, const char *style_classes);

/* Likewise, for text of any length that the user may want to copy. */
GtkWidget *tks_wrapping_label_new (const char *text, const char *style_classes);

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

/* Declares a signal without arguments. */
guint tks_signal_new (const char *name, gpointer klass);
