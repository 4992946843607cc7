#include "ui/shell/tks-saved-tabs.h"

#include "ui/pages/tks-tabs.h"
#include "view/tks-state.h"

#define FORMAT_VERSION 1
#define FORMAT_GROUP "Format"
#define DELAY_S 2

static gboolean frozen;
static guint timeout;

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "thunkscope", "views.ini", NULL);
}

/* NULL if a later release has written it: that is neither read nor replaced. */
static GKeyFile *
read_store (void)
{
  g_autoptr (GKeyFile) store = g_key_file_new ();
  g_autofree char *path = dup_path ();

  g_key_file_load_from_file (store, path, G_KEY_FILE_NONE, NULL);
  return g_key_file_get_integer (store, FORMAT_GROUP, "Version", NULL) <= FORMAT_VERSION
             ? g_steal_pointer (&store)
             : NULL;
}

static void
restore_tab (TksWindow *window, GKeyFile *store, const char *group)
{
  g_autofree char *uri = g_key_file_get_value (store, group, "File", NULL);
  g_autofree char *view = g_key_file_get_value (store, group, "View", NULL);
  g_autofree char *previous = g_key_file_get_value (store, group, "Previous", NULL);
  g_autofree char *copy = g_key_file_get_value (store, group, "Copy", NULL);
  g_autoptr (GFile) file = uri != NULL ? g_file_new_for_uri (uri) : NULL;
  g_auto (GStrv) state = g_strsplit (view != NULL ? view : "", " ", -1);

  if (file == NULL
      || g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return;
  for (GStrv item = state; *item != NULL; item++)
    {
      g_autofree char *escaped = *item;
      char *plain = g_uri_unescape_string (escaped, NULL);

      *item = plain != NULL ? plain : g_strdup ("");
    }

  TksNameSources names = tks_state_get_names ((const char *const *) state);
  tks_window_open_feed (window, tks_feed_load (file, &names), (const char *const *) state);
  tks_keeper_restore (
      tks_document_get_keeper (tks_window_get_document (window)),
      &(TksKeptRuns){ previous, copy, g_key_file_get_uint64 (store, group, "Modified", NULL) });
}

void
tks_saved_tabs_restore (TksWindow *window)
{
  g_autoptr (GKeyFile) store = read_store ();
  g_auto (GStrv) groups = store != NULL ? g_key_file_get_groups (store, NULL) : NULL;
  TksDocument *selected = NULL;

  for (GStrv group = groups; group != NULL && *group != NULL; group++)
    {
      restore_tab (window, store, *group);
      if (g_key_file_get_boolean (store, *group, "Selected", NULL))
        selected = tks_window_get_document (window);
    }
  if (selected != NULL)
    tks_tab_present (GTK_WIDGET (selected));
}

static void
set_kept (GKeyFile *store, const char *group, const char *key, const char *uri,
          GStrvBuilder *in_use)
{
  if (uri == NULL)
    return;
  g_key_file_set_value (store, group, key, uri);
  g_strv_builder_add (in_use, uri);
}

static void
add_tab (GKeyFile *store, TksDocument *document, gboolean is_selected, GStrvBuilder *in_use)
{
  const TksKeptRuns *runs = tks_keeper_get_runs (tks_document_get_keeper (document));
  g_auto (GStrv) state = tks_document_dup_state (document);
  g_autofree char *uri = g_file_get_uri (tks_document_get_feed (document)->file);
  g_autoptr (GString) view = g_string_new (NULL);
  gsize n_groups;

  g_strfreev (g_key_file_get_groups (store, &n_groups));
  for (GStrv item = state; *item != NULL; item++)
    g_string_append_uri_escaped (g_string_append (view, item > state ? " " : ""), *item, ":=/;",
                                 FALSE);

  g_autofree char *group = g_strdup_printf ("Tab %u", (guint) n_groups);
  g_key_file_set_value (store, group, "File", uri);
  g_key_file_set_value (store, group, "View", view->str);
  g_key_file_set_boolean (store, group, "Selected", is_selected);
  g_key_file_set_uint64 (store, group, "Modified", runs->modified_us);
  set_kept (store, group, "Previous", runs->previous, in_use);
  set_kept (store, group, "Copy", runs->copy, in_use);
}

static gboolean
save (gpointer unused)
{
  g_autoptr (GKeyFile) earlier = read_store ();
  g_autoptr (GKeyFile) store = g_key_file_new ();
  g_autoptr (GStrvBuilder) in_use = g_strv_builder_new ();
  g_autofree char *path = dup_path ();
  g_autofree char *folder = g_path_get_dirname (path);

  g_clear_handle_id (&timeout, g_source_remove);
  g_key_file_set_integer (store, FORMAT_GROUP, "Version", FORMAT_VERSION);
  for (GList *item = g_list_last (
           gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ())));
       item != NULL; item = item->prev)
    {
      g_autoptr (GPtrArray) documents = TKS_IS_WINDOW (item->data)
                                            ? tks_window_list_documents (item->data)
                                            : g_ptr_array_new ();

      for (guint i = 0; i < documents->len; i++)
        add_tab (store, documents->pdata[i],
                 documents->pdata[i] == tks_window_get_document (item->data), in_use);
    }

  g_auto (GStrv) uris = g_strv_builder_end (in_use);
  g_mkdir_with_parents (folder, 0700);
  if (earlier != NULL && g_key_file_save_to_file (store, path, NULL))
    tks_keepers_sweep ((const char *const *) uris);
  return G_SOURCE_REMOVE;
}

void
tks_saved_tabs_touch (void)
{
  if (timeout == 0 && !frozen)
    timeout = g_timeout_add_seconds (DELAY_S, save, NULL);
}

void
tks_saved_tabs_freeze (gboolean is_frozen)
{
  if (is_frozen && !frozen)
    save (NULL);
  frozen = is_frozen;
}
