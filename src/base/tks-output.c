#include "base/tks-output.h"

#include "base/tks-error.h"
#include "base/tks-store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define FLUSH_BYTES ((gsize) 128 * 1024)

struct _TksOutput
{
  int fd;
  char *path;       /* NULL for standard output. */
  char *draft_path; /* NULL when writing straight to @path. */
  GString *buffer;
};

static gboolean
fail_to_write (const TksOutput *self, GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Could not write to %s: %s"),
               self->path != NULL ? self->path : _ ("standard output"), g_strerror (code));
  return FALSE;
}

static gboolean
is_among (const GStatBuf *file, const char *const *paths)
{
  GStatBuf other;

  for (; *paths != NULL; paths++)
    if ((g_str_equal (*paths, "-") ? fstat (STDIN_FILENO, &other) : g_stat (*paths, &other)) == 0
        && other.st_dev == file->st_dev && other.st_ino == file->st_ino)
      return TRUE;
  return FALSE;
}

static gboolean
open_file (TksOutput *self, const char *path, const char *const *inputs, GError **error)
{
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;
  char *target = exists ? realpath (path, NULL) : NULL;

  self->path = g_strdup (target != NULL ? target : path);
  free (target);
  if (exists && S_ISREG (status.st_mode) && is_among (&status, inputs))
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s is the input, which is never overwritten"),
                     path);

  /* A device or a pipe must not be replaced by a file. */
  if (exists && !S_ISREG (status.st_mode))
    self->fd = g_open (path, O_WRONLY | O_CLOEXEC, 0);
  else
    {
      g_autofree char *draft_path = g_strconcat (self->path, ".part-XXXXXX", NULL);
      self->fd = g_mkstemp_full (draft_path, O_WRONLY | O_CLOEXEC,
                                 exists ? (int) status.st_mode & 0777 : 0666);
      if (self->fd >= 0)
        self->draft_path = g_steal_pointer (&draft_path);
    }
  return self->fd >= 0 || fail_to_write (self, error);
}

TksOutput *
tks_output_open (const char *path, const char *const *inputs, GError **error)
{
  g_autoptr (TksOutput) self = g_new0 (TksOutput, 1);

  self->fd = -1;
  self->buffer = g_string_new (NULL);
  if (path == NULL || g_str_equal (path, "-"))
    self->fd = STDOUT_FILENO;
  else if (!open_file (self, path, inputs, error))
    return NULL;
  return g_steal_pointer (&self);
}

GString *
tks_output_get_buffer (TksOutput *self)
{
  return self->buffer;
}

static gboolean
write_buffer (TksOutput *self, GError **error)
{
  if (!tks_write_all (self->fd, self->buffer->str, self->buffer->len))
    return fail_to_write (self, error);
  g_string_truncate (self->buffer, 0);
  return TRUE;
}

gboolean
tks_output_flush (TksOutput *self, GError **error)
{
  return self->buffer->len < FLUSH_BYTES || write_buffer (self, error);
}

gboolean
tks_output_finish (TksOutput *self, GError **error)
{
  if (!write_buffer (self, error))
    return FALSE;
  if (self->draft_path == NULL)
    return TRUE;

  /* A network file system reports a full disk only now. */
  int result = close (self->fd);
  self->fd = -1;
  if (result != 0 || g_rename (self->draft_path, self->path) != 0)
    return fail_to_write (self, error);
  g_clear_pointer (&self->draft_path, g_free);
  return TRUE;
}

void
tks_output_free (TksOutput *self)
{
  if (self->path != NULL && self->fd >= 0)
    close (self->fd);
  if (self->draft_path != NULL)
    g_unlink (self->draft_path);
  g_free (self->path);
  g_free (self->draft_path);
  g_string_free (self->buffer, TRUE);
  g_free (self);
}
