#pragma once

#include <gtk/gtk.h>

void tks_actions_enable (GActionMap *map, const char *name, gboolean is_enabled);

/* Gives @widget a group of actions under @prefix. The widget owns it. */
GActionMap *tks_widget_add_actions (gpointer widget, const char *prefix,
                                    const GActionEntry *entries, int n_entries);
