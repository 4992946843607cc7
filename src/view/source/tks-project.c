#include "view/source/tks-project.h"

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

enum
{
  RANK_CHOSEN,      /* In the very folder that the user chose. */
  RANK_OWN_PACKAGE, /* In the package that builds the program. */
  RANK_AROUND_PROFILE,
  RANK_OTHER,
};

typedef struct
{
  const char *file;
  const char *program;
  const char *profile_path;
  GArray *candidates;
} Search;

static gboolean
builds_program (const char *folder, const char *program)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *escaped = g_regex_escape_string (program, -1);
  g_autofree char *stanza = g_strdup_printf ("^(executable|benchmark|test-suite)\\s+%s\\s*$",
                                             escaped);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *text = NULL;

      if (g_str_has_suffix (name, ".cabal") && g_file_get_contents (path, &text, NULL, NULL)
          && g_regex_match_simple (stanza, text, G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW,
                                   0))
        return TRUE;
    }
  return FALSE;
}

static void
try_folder (Search *self, const char *folder, const char *file, gboolean is_chosen)
{
  g_autofree char *path = g_canonicalize_filename (file, folder);
  g_autofree char *prefix = g_build_filename (folder, "/", NULL);
  guint rank = RANK_OTHER;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;
  if (is_chosen)
    rank = RANK_CHOSEN;
  else if (builds_program (folder, self->program))
    rank = RANK_OWN_PACKAGE;
  else if (self->profile_path != NULL && g_str_has_prefix (self->profile_path, prefix))
    rank = RANK_AROUND_PROFILE;
  g_array_append_vals (self->candidates, &(TksCandidate){ g_steal_pointer (&path), rank }, 1);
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

/* The package may be any folder of a larger project. */
static void
search_below (Search *self, const char *top, gboolean is_chosen)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  guint next = 0;

  g_ptr_array_add (folders, g_strdup (top));
  for (int level = 0; level <= (g_path_is_absolute (self->file) ? 0 : MAX_LEVELS_DOWN); level++)
    for (guint end = folders->len; next < end; next++)
      {
        try_folder (self, g_ptr_array_index (folders, next), self->file, is_chosen && level == 0);
        if (level < MAX_LEVELS_DOWN)
          add_subfolders (folders, g_ptr_array_index (folders, next));
      }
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
static void
search_around (Search *self)
{
  g_autofree char *folder = g_path_get_dirname (self->profile_path);

  for (int level = 0; level <= MAX_LEVELS_UP; level++)
    {
      if (is_project_root (folder))
        {
          search_below (self, folder, FALSE);
          return;
        }
      try_folder (self, folder, self->file, FALSE);

      g_autofree char *inner = g_steal_pointer (&folder);
      folder = g_path_get_dirname (inner);
    }
}

/* A path from another machine is right only from some folder on. */
static void
search_by_endings (Search *self, const char *folder)
{
  for (const char *slash = strchr (self->file, '/'); slash != NULL && self->candidates->len == 0;
       slash = strchr (slash + 1, '/'))
    try_folder (self, folder, slash + 1, TRUE);
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return (int) ((const TksCandidate *) a)->rank - (int) ((const TksCandidate *) b)->rank;
}

static void
clear_candidate (gpointer candidate)
{
  g_free (((TksCandidate *) candidate)->path);
}

GArray *
tks_project_find_files (const char *file, const char *program, const char *chosen_folder,
                        const char *profile_path)
{
  g_autofree char *name = g_strdelimit (g_strdup (file), "\\", '/');
  Search self = { name, program, profile_path, g_array_new (FALSE, FALSE, sizeof (TksCandidate)) };

  g_array_set_clear_func (self.candidates, clear_candidate);
  if (chosen_folder != NULL)
    {
      search_below (&self, chosen_folder, TRUE);
      search_by_endings (&self, chosen_folder);
    }
  if (profile_path != NULL)
    search_around (&self);
  g_array_sort (self.candidates, compare_ranks);
  return self.candidates;
}
