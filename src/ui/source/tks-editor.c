#include "ui/source/tks-editor.h"

#include "base/tks-sandbox.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

/* The desktop has no way to name a line, so each editor has its own. NULL for an unknown one. */
static GStrv
list_arguments (const char *editor, const char *path, guint line)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *name = g_path_get_basename (editor);
  g_autofree char *plus = g_strdup_printf ("+%u", line);
  g_autofree char *place = g_strdup_printf ("%s:%u", path, line);

  if (g_regex_match_simple ("^(code|codium|code-oss|cursor)$", name, 0, 0))
    g_strv_builder_add_many (words, editor, "--goto", place, NULL);
  else if (g_regex_match_simple ("^(kate|kwrite|zed|zeditor|subl|sublime_text)$", name, 0, 0))
    g_strv_builder_add_many (words, editor, place, NULL);
  else if (g_regex_match_simple (
               "^(emacs|emacsclient|gvim|gedit|geany|pluma|xed|gnome-text-editor)$", name, 0, 0))
    g_strv_builder_add_many (words, editor, plus, path, NULL);
  else
    return NULL;
  return g_strv_builder_end (words);
}

/* A profile can name any file, so the program is never chosen by what that file is. */
void
tks_open_in_editor (GtkWidget *asker, const char *path, guint line)
{
  g_autoptr (GAppInfo) editor = g_app_info_get_default_for_type ("text/x-haskell", FALSE);
  g_auto (GStrv) words = editor != NULL ? list_arguments (g_app_info_get_executable (editor), path,
                                                          MAX (line, 1))
                                        : NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  if (tks_is_in_flatpak () && g_regex_match_simple ("\\.(l?hs|hsc)$", path, G_REGEX_RAW, 0))
    tks_launch_file (asker, file);
  else if (words != NULL)
    g_spawn_async (NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &error);
  else if (editor != NULL)
    g_app_info_launch (editor, &(GList){ file }, NULL, &error);
  else
    tks_toast (asker, _ ("No program is set to open Haskell files"));
  if (error != NULL)
    tks_toast (asker, error->message);
}
