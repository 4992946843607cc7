#include "base/tks-store.h"

#include "base/tks-error.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct _TksStore
{
  int fd;
};

static TksStore *
store_new (int fd)
{
  return fd < 0 ? NULL : g_memdup2 (&(TksStore){ fd }, sizeof (TksStore));
}

TksStore *
tks_store_new_for_stream (GInputStream *stream)
{
  struct stat status;

  if (!G_IS_FILE_DESCRIPTOR_BASED (stream))
    return NULL;

  int fd = g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (stream));
  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode) || lseek (fd, 0, SEEK_CUR) != 0)
    return NULL;
  return store_new (fcntl (fd, F_DUPFD_CLOEXEC, 0));
}

static int
open_unlinked (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "thunkscope-spool-XXXXXX", NULL);

  g_mkdir_with_parents (folder, 0700);
  int fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  if (fd >= 0)
    g_unlink (path);
  return fd;
}

static gboolean
fail_to_spool (GError **error)
{
  int code = errno;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               _ ("Could not keep a temporary copy of the input in %s: %s"),
               g_get_user_cache_dir (), g_strerror (code));
  return FALSE;
}

TksStore *
tks_store_new_spool (GError **error)
{
  /* The cache folder comes first because the temporary one is often held in memory. */
  int fd = open_unlinked (g_get_user_cache_dir ());

  if (fd < 0)
    fd = open_unlinked (g_get_tmp_dir ());
  if (fd < 0)
    fail_to_spool (error);
  return store_new (fd);
}

void
tks_store_free (TksStore *self)
{
  close (self->fd);
  g_free (self);
}

gboolean
tks_write_all (int fd, gconstpointer data, gsize length)
{
  for (gsize done = 0; done < length;)
    {
      gssize n_written = TEMP_FAILURE_RETRY (write (fd, (const char *) data + done, length - done));
      if (n_written < 0)
        return FALSE;
      done += (gsize) n_written;
    }
  return TRUE;
}

gboolean
tks_store_append (TksStore *spool, const guint8 *data, gsize length, GError **error)
{
  return tks_write_all (spool->fd, data, length) || fail_to_spool (error);
}

gboolean
tks_store_read (const TksStore *self, guint64 offset, guint8 *data, gsize length, GError **error)
{
  for (gsize done = 0; done < length;)
    {
      gssize n_read = TEMP_FAILURE_RETRY (
          pread (self->fd, data + done, length - done, (off_t) (offset + done)));
      if (n_read <= 0)
        return tks_fail (error, TKS_ERROR_CHANGED, _ ("The file could not be read again: %s"),
                         n_read == 0 ? _ ("it has become shorter") : g_strerror (errno));
      done += (gsize) n_read;
    }
  return TRUE;
}
