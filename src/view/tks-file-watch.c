#include "view/tks-file-watch.h"

#define POLL_MS 700
#define ATTRIBUTES "standard::type,standard::size,etag::value,unix::inode"

struct _TksFileWatch
{
  GFile *file;
  TksFileChanged changed;
  gpointer owner;
  GCancellable *cancellable;
  guint timeout;
  char *stamp; /* NULL until the file has been seen. */
  gboolean is_changing;
  gboolean is_resumed;
};

static gboolean poll_file (gpointer self);

/* NULL for what is missing, or is a pipe or the like. */
static char *
dup_stamp (GFileInfo *info)
{
  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return NULL;

  const char *etag = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE);
  return g_strdup_printf ("%" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT " %s",
                          g_file_info_get_size (info),
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_UNIX_INODE),
                          etag != NULL ? etag : "");
}

static void
on_queried (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  TksFileWatch *self = user_data;
  char *stamp = dup_stamp (info);
  gboolean was_changing = self->is_changing;

  self->timeout = g_timeout_add (POLL_MS, poll_file, self);
  if (stamp == NULL)
    return;
  self->is_changing = self->stamp != NULL ? !g_str_equal (stamp, self->stamp) : was_changing;
  g_free (self->stamp);
  self->stamp = stamp;
  /* This comes last, as the owner may free the watch. */
  if (self->is_resumed && (self->is_changing || was_changing))
    self->changed (self->owner, !self->is_changing);
}

static gboolean
poll_file (gpointer user_data)
{
  TksFileWatch *self = user_data;

  if (!self->is_resumed && self->stamp != NULL)
    return G_SOURCE_CONTINUE;
  self->timeout = 0;
  g_file_query_info_async (self->file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT,
                           self->cancellable, on_queried, self);
  return G_SOURCE_REMOVE;
}

TksFileWatch *
tks_file_watch_new (GFile *file, gboolean is_known_to_differ, TksFileChanged changed,
                    gpointer owner)
{
  TksFileWatch *self = g_new (TksFileWatch, 1);

  *self = (TksFileWatch){ g_object_ref (file), changed, owner, g_cancellable_new (),
                          .is_changing = is_known_to_differ };
  poll_file (self);
  return self;
}

void
tks_file_watch_resume (TksFileWatch *self)
{
  self->is_resumed = TRUE;
}

void
tks_file_watch_free (TksFileWatch *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_object_unref (self->cancellable);
  g_object_unref (self->file);
  g_free (self->stamp);
  g_free (self);
}
