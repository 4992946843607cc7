#include "base/tks-scratch.h"

#include "base/tks-store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* The last of a disk is left to its user. */
#define MIN_FREE_BYTES ((guint64) 512 << 20)

struct _TksScratch
{
  int fd;
  guint64 length;
  gboolean has_failed;
};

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

int
tks_open_scratch_file (void)
{
  tks_survive_size_limit ();

  /* The cache folder comes first because the temporary one is often held in memory. */
  int fd = open_unlinked (g_get_user_cache_dir ());

  return fd >= 0 ? fd : open_unlinked (g_get_tmp_dir ());
}

TksScratch *
tks_scratch_new (void)
{
  TksScratch *self = g_atomic_rc_box_new0 (TksScratch);

  self->fd = -1;
  return self;
}

TksScratch *
tks_scratch_ref (TksScratch *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scratch (gpointer self)
{
  if (((TksScratch *) self)->fd >= 0)
    close (((TksScratch *) self)->fd);
}

void
tks_scratch_unref (TksScratch *self)
{
  g_atomic_rc_box_release_full (self, clear_scratch);
}

guint64
tks_scratch_get_length (const TksScratch *self)
{
  return self->length;
}

static gboolean
write_vectors (TksScratch *self, const struct iovec *vectors, gsize n_vectors)
{
  struct statvfs disk;

  if (self->fd < 0)
    self->fd = tks_open_scratch_file ();
  if (self->fd < 0 || fstatvfs (self->fd, &disk) != 0
      || (guint64) disk.f_bavail * disk.f_frsize < MIN_FREE_BYTES)
    return FALSE;

  for (gsize first = 0, end = 0; first < n_vectors; first = end)
    {
      gsize length = 0;

      for (; end < MIN (n_vectors, first + IOV_MAX); end++)
        length += vectors[end].iov_len;
      if (TEMP_FAILURE_RETRY (writev (self->fd, vectors + first, (int) (end - first)))
          != (gssize) length)
        return FALSE;
      self->length += length;
    }
  return TRUE;
}

gboolean
tks_scratch_append (TksScratch *self, const struct iovec *vectors, gsize n_vectors)
{
  self->has_failed = self->has_failed || !write_vectors (self, vectors, n_vectors);
  return !self->has_failed;
}

void
tks_scratch_read (const TksScratch *self, guint64 offset, guint8 *data, gsize length)
{
  if (TEMP_FAILURE_RETRY (pread (self->fd, data, length, (off_t) offset)) != (gssize) length)
    g_error ("Could not read a temporary file in %s: %s", g_get_user_cache_dir (),
             g_strerror (errno));
}
