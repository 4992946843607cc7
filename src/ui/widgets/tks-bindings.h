/* Ties widgets to a TksOptions, which stays the only record of what has been chosen. */
#pragma once

#include <gtk/gtk.h>

/* Adds an action for each switch, choice and count, whose state is as its flag would be typed. */
void tks_bind_actions (GActionMap *map, gpointer options);

/* For a text, or for a list whose items are split at any of the @separators. An entry whose text
 * the option refuses is marked. */
void tks_bind_entry (GtkEditable *entry, gpointer options, const char *name,
                     const char *separators);
