#pragma once

#include <adwaita.h>

/* Gives the actions of @application their keys. */
void tks_shortcuts_install (GtkApplication *application);

/* Lists those, and the keys of the pages. */
void tks_shortcuts_show (GtkWindow *parent);
