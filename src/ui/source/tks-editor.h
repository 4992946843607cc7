#pragma once

#include <gtk/gtk.h>

/* Opens the absolute @path in the user's editor for Haskell, at @line if it knows how to. */
void tks_open_in_editor (GtkWidget *asker, const char *path, guint line);
