/* What a page may know of the other tabs of its window. */
#pragma once

#include "view/tks-session.h"

#include <adwaita.h>

/* @session outlives @tab, or is replaced first. */
void tks_tab_set_session (GtkWidget *tab, TksSession *session);
TksSession *tks_tab_get_session (GtkWidget *tab);

void tks_tab_present (GtkWidget *tab);

/* The tabs that have loaded, in the window of @widget. */
GPtrArray *tks_tabs_list (GtkWidget *widget);

/* Those of them that show a snapshot, but for the one that @widget is in. */
GPtrArray *tks_tabs_list_snapshots (GtkWidget *widget);
