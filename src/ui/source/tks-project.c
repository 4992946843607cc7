#include "ui/source/tks-project.h"

#include <glib/gstdio.h>

#define FORMAT_VERSION 1
#define FORMAT_GROUP "Format"
#define FOLDERS_GROUP "Folders"

#define MAX_LEVELS_UP 5
#define MAX_LEVELS_DOWN 3
#define MAX_FOLDERS_SEARCHED 2000

static char *
store_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "thunkscope", "projects.ini", NULL);
}

/* Both names and folders are escaped as in a URI, so that any bytes can be stored. */
static char *
escape (const char *text)
{
  return g_uri_escape_string (text, "/", FALSE);
}

char *
tks_project_recall_folder (const char *program)
{
  g_autoptr (GKeyFile) store = g_key_file_new ();
  g_autofree char *path = store_path ();
  g_autofree char *key = escape (program);

  if (!g_key_file_load_from_file (store, path, G_KEY_FILE_NONE, NULL))
    return NULL;

  g_autofree char *folder = g_key_file_get_value (store, FOLDERS_GROUP, key, NULL);
  return g_uri_unescape_string (folder, NULL);
}

gboolean
tks_project_remember_folder (const char *program, const char *folder, GError **error)
{
  g_autoptr (GKeyFile) store = g_key_file_new ();
  g_autoptr (GError) failure = NULL;
  g_autofree char *path = store_path ();
  g_autofree char *store_folder = g_path_get_dirname (path);
  g_autofree char *key = escape (program);
  g_autofree char *value = escape (folder);

  /* A store that cannot be read is not replaced: it holds the user's other choices. */
  if (!g_key_file_load_from_file (store, path, G_KEY_FILE_KEEP_COMMENTS, &failure)
      && !g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    {
      g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", path);
      return FALSE;
    }
  if (!g_key_file_has_group (store, FORMAT_GROUP))
    g_key_file_set_integer (store, FORMAT_GROUP, "Version", FORMAT_VERSION);
  g_key_file_set_value (store, FOLDERS_GROUP, key, value);
  g_mkdir_with_parents (store_folder, 0700);
  return g_key_file_save_to_file (store, path, error);
}

static char *
path_if_file (const char *folder, const char *file)
{
  g_autofree char *path = g_canonicalize_filename (file, folder);
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

static gboolean
is_worth_entering (const char *name)
{
  return *name != '.' && !g_str_has_prefix (name, "dist") && !g_str_equal (name, "node_modules");
}

static void
add_subfolders (GPtrArray *folders, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && folders->len < MAX_FOLDERS_SEARCHED
         && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      if (is_worth_entering (name) && g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (folders, g_steal_pointer (&path));
    }
}

/* The package may be any folder of a larger project. The nearest one wins. */
static char *
search_below (const char *top, const char *file)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  guint next = 0;

  g_ptr_array_add (folders, g_strdup (top));
  for (int level = 0; level <= MAX_LEVELS_DOWN; level++)
    for (guint end = folders->len; next < end; next++)
      {
        char *path = path_if_file (g_ptr_array_index (folders, next), file);
        if (path != NULL)
          return path;
        if (level < MAX_LEVELS_DOWN)
          add_subfolders (folders, g_ptr_array_index (folders, next));
      }
  return NULL;
}

static gboolean
is_project_root (const char *folder)
{
  static const char *const signs[] = { "cabal.project", "stack.yaml", ".git" };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    {
      g_autofree char *path = g_build_filename (folder, signs[i], NULL);
      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return TRUE;
    }
  return FALSE;
}

/* Only a project is searched in depth. Elsewhere, a file of the right name is likely another's. */
static char *
search_around (const char *profile_path, const char *file)
{
  g_autofree char *folder = g_path_get_dirname (profile_path);

  for (int level = 0; level <= MAX_LEVELS_UP; level++)
    {
      if (is_project_root (folder))
        return search_below (folder, file);

      char *path = path_if_file (folder, file);
      if (path != NULL)
        return path;

      g_autofree char *inner = g_steal_pointer (&folder);
      folder = g_path_get_dirname (inner);
    }
  return NULL;
}

/* A path from another machine is right only from some folder on. */
static char *
search_by_endings (const char *folder, const char *file)
{
  char *path = NULL;

  for (const char *slash = strchr (file, '/'); slash != NULL && path == NULL;
       slash = strchr (slash + 1, '/'))
    path = path_if_file (folder, slash + 1);
  return path;
}

char *
tks_project_find_file (const char *file, const char *chosen_folder, const char *profile_path)
{
  g_autofree char *name = g_strdelimit (g_strdup (file), "\\", '/');
  char *path = NULL;

  if (chosen_folder != NULL)
    path = search_below (chosen_folder, name);
  if (path == NULL && chosen_folder != NULL)
    path = search_by_endings (chosen_folder, name);
  if (path == NULL && profile_path != NULL)
    path = search_around (profile_path, name);
  return path;
}
