#include "ui/shell/tks-recent.h"

#define APPLICATION_NAME "Thunkscope"
#define MIME_TYPE "application/x-ghc-eventlog"
#define MAX_LISTED 6

void
tks_recent_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkRecentData data = {
    .mime_type = (char *) MIME_TYPE,
    .app_name = (char *) APPLICATION_NAME,
    .app_exec = (char *) "thunkscope %u",
  };

  /* The built-in example is no file, and a pipe cannot be read twice. */
  if (g_file_is_native (file) && g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_REGULAR))
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
tks_recent_list (void)
{
  GPtrArray *listed = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_recent_info_unref);
  g_autolist (GtkRecentInfo) all = g_list_sort (
      gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_newest_first);

  for (GList *item = all; item != NULL && listed->len < MAX_LISTED; item = item->next)
    if (gtk_recent_info_has_application (item->data, APPLICATION_NAME)
        && g_strcmp0 (gtk_recent_info_get_mime_type (item->data), MIME_TYPE) == 0
        && gtk_recent_info_exists (item->data))
      g_ptr_array_add (listed, gtk_recent_info_ref (item->data));
  return listed;
}
