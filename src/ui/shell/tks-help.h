#pragma once

#include <gtk/gtk.h>

/* @topic is the id of a page in help/. Where the desktop has no viewer, a window of ours shows it.
 */
void tks_show_help (GtkWindow *parent, const char *topic);
