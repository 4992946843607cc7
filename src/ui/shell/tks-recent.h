/* The files that were opened lately, kept in the desktop's own list. */
#pragma once

#include <gtk/gtk.h>

void tks_recent_add (GFile *file);

/* The GtkRecentInfo of the latest few that still exist, the newest first. */
GPtrArray *tks_recent_list (void);
