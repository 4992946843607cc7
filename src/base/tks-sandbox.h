/* Within a Flatpak, files and sockets that exist can be out of reach. */
#pragma once

#include <glib.h>

gboolean tks_is_in_flatpak (void);

/* Adds the command that grants @permission, such as "--share=network", to a set @error. Outside a
 * Flatpak it does nothing. */
void tks_sandbox_explain (GError **error, const char *permission);

/* Likewise for the folder of @path, if the error is that it was not found. */
void tks_sandbox_explain_path (GError **error, const char *path, gboolean is_read_only);
