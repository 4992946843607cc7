/* View options as stateful actions. The actions are the only record of them, so menus, buttons and
 * keys cannot get out of step with what is shown. */
#pragma once

#include <gtk/gtk.h>

/* Each calls @changed with @owner after its state has changed. */

/* Its state is one of the NULL-ended @names, at first the one at @initial. */
void tks_actions_add_choice (GActionMap *map, const char *name, const char *const *names,
                             int initial, GCallback changed, gpointer owner);
void tks_actions_add_toggle (GActionMap *map, const char *name, gboolean initial, GCallback changed,
                             gpointer owner);

/* The index of a choice's state, or a toggle's state. */
int tks_actions_get (GActionMap *map, const char *name);
void tks_actions_set (GActionMap *map, const char *name, int value);

void tks_actions_enable (GActionMap *map, const char *name, gboolean is_enabled);

/* Returns -1 if @name is not among the NULL-ended @names. */
int tks_names_find (const char *const *names, const char *name);

/* Gives @widget a group of actions under @prefix. The widget owns it. */
GActionMap *tks_widget_add_actions (gpointer widget, const char *prefix,
                                    const GActionEntry *entries, int n_entries);
