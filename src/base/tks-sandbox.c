#include "base/tks-sandbox.h"

#include "base/tks-strings.h"
#include "config.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

gboolean
tks_is_in_flatpak (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

void
tks_sandbox_explain (GError **error, const char *permission)
{
  if (error == NULL || *error == NULL || !tks_is_in_flatpak ())
    return;

  g_autofree char *cause = (*error)->message;
  g_autofree char *command = g_strconcat ("flatpak override --user ", permission, " " TKS_APP_ID,
                                          NULL);
  /* Translators: an error message, then a command. */
  (*error)->message = g_strdup_printf (
      _ ("%s\nIf the Flatpak’s sandbox hides it, run this and start Thunkscope again:\n%s"), cause,
      command);
}

void
tks_sandbox_explain_path (GError **error, const char *path, gboolean is_read_only)
{
  if (path == NULL || error == NULL || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return;

  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole);
  g_autofree char *quoted = tks_join_arguments ((const char *[]){ folder }, 1);
  g_autofree char *permission = g_strconcat ("--filesystem=", quoted, is_read_only ? ":ro" : "",
                                             NULL);

  tks_sandbox_explain (error, permission);
}
