#include "base/tks-store.h"

#include "base/tks-error.h"
#include "base/tks-scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

struct _TksStore
{
  int fd;
  _Atomic int failure; /* An errno. */
};

static TksStore *
store_new (int fd)
{
  int failure = fd < 0 ? errno : 0;
  TksStore *self = g_atomic_rc_box_new0 (TksStore);

  self->fd = fd;
  self->failure = failure;
  return self;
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

TksStore *
tks_store_new_spool (void)
{
  return store_new (tks_open_scratch_file ());
}

TksStore *
tks_store_ref (TksStore *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_store (gpointer self)
{
  if (((TksStore *) self)->fd >= 0)
    close (((TksStore *) self)->fd);
}

void
tks_store_unref (TksStore *self)
{
  g_atomic_rc_box_release_full (self, clear_store);
}

GInputStream *
tks_store_end_spool (TksStore *spool, guint64 length)
{
  if (spool->fd < 0 || ftruncate (spool->fd, (off_t) length) != 0
      || lseek (spool->fd, 0, SEEK_SET) != 0)
    return NULL;

  /* What was written before a failure is still there. */
  spool->failure = 0;
  return g_unix_input_stream_new (spool->fd, FALSE);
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

void
tks_store_append (TksStore *spool, const guint8 *data, gsize length)
{
  if (spool->failure == 0 && !tks_write_all (spool->fd, data, length))
    spool->failure = errno;
}

gboolean
tks_store_read (const TksStore *self, guint64 offset, guint8 *data, gsize length, GError **error)
{
  if (self->failure != 0)
    return tks_fail (error, TKS_ERROR_NO_DATA,
                     _ ("Could not keep a temporary copy of the input in %s: %s"),
                     g_get_user_cache_dir (), g_strerror (self->failure));
  for (gsize done = 0; done < length;)
    {
      gssize n_read = TEMP_FAILURE_RETRY (
          pread (self->fd, data + done, length - done, (off_t) (offset + done)));
      if (n_read <= 0)
        return tks_fail (
            error, TKS_ERROR_CHANGED, "%s",
            n_read == 0
                ? _ ("The file has changed since it was opened. Open it again to see its events")
                : g_strerror (errno));
      done += (gsize) n_read;
    }
  return TRUE;
}

static void
do_nothing (int number)
{
}

/* Unlike SIG_IGN, a handler is not passed on to a program that is recorded. */
void
tks_survive_size_limit (void)
{
  signal (SIGXFSZ, do_nothing);
}
