#include "base/tks-output.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"
#include "base/tks-store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define FLUSH_BYTES ((gsize) 128 * 1024)

struct _TksOutput
{
  int fd;
  char *path; /* NULL for standard output. */
  gboolean is_unnamed;
  char *draft_path; /* Where the file system has no unnamed files. */
  GCancellable *cancellable;
  GConverter *compressor;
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

/* Naming an unnamed file needs /proc. */
static void
open_draft (TksOutput *self, int mode)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *draft_path = g_build_filename (folder, ".thunkscope-XXXXXX", NULL);

  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    self->fd = g_open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  self->is_unnamed = self->fd >= 0;
  if (self->is_unnamed)
    return;
  self->fd = g_mkstemp_full (draft_path, O_WRONLY | O_CLOEXEC, mode);
  if (self->fd >= 0)
    self->draft_path = g_steal_pointer (&draft_path);
}

/* A link cannot replace a file, so it gets a draft's name first. */
static gboolean
name_draft (TksOutput *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *draft_path = g_strdup_printf ("%s/.thunkscope-%08x", folder, g_random_int ());
  g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", self->fd);

  if (linkat (AT_FDCWD, handle, AT_FDCWD, draft_path, AT_SYMLINK_FOLLOW) == 0)
    self->draft_path = g_steal_pointer (&draft_path);
  return self->draft_path != NULL;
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
    open_draft (self, exists ? (int) status.st_mode & 0777 : 0666);
  return self->fd >= 0 || fail_to_write (self, error);
}

TksOutput *
tks_output_open (const char *path, const char *const *inputs, GError **error)
{
  g_autoptr (TksOutput) self = g_new0 (TksOutput, 1);

  /* A limit on the size of files is then an error like a full disk. */
  signal (SIGXFSZ, SIG_IGN);
  self->fd = -1;
  self->buffer = g_string_new (NULL);
  if (path == NULL || g_str_equal (path, "-"))
    self->fd = STDOUT_FILENO;
  else if (!open_file (self, path, inputs, error))
    {
      tks_sandbox_explain_path (error, path, FALSE);
      return NULL;
    }
  return g_steal_pointer (&self);
}

GString *
tks_output_get_buffer (TksOutput *self)
{
  return self->buffer;
}

void
tks_output_set_cancellable (TksOutput *self, GCancellable *cancellable)
{
  g_set_object (&self->cancellable, cancellable);
}

void
tks_output_compress (TksOutput *self)
{
  self->compressor = G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 3));
}

static gboolean
write_packed (TksOutput *self, gboolean is_last, GError **error)
{
  g_autofree char *packed = g_malloc (FLUSH_BYTES);
  GConverterResult result = G_CONVERTER_CONVERTED;
  gsize n_read;
  gsize n_packed;

  for (gsize done = 0; is_last ? result != G_CONVERTER_FINISHED : done < self->buffer->len;
       done += n_read)
    {
      result = g_converter_convert (
          self->compressor, self->buffer->str + done, self->buffer->len - done, packed, FLUSH_BYTES,
          is_last ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &n_read, &n_packed, error);
      if (result == G_CONVERTER_ERROR)
        return FALSE;
      if (!tks_write_all (self->fd, packed, n_packed))
        return fail_to_write (self, error);
    }
  return TRUE;
}

static gboolean
write_buffer (TksOutput *self, gboolean is_last, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;

  gboolean is_written = self->compressor != NULL
                            ? write_packed (self, is_last, error)
                            : tks_write_all (self->fd, self->buffer->str, self->buffer->len)
                                  || fail_to_write (self, error);
  g_string_truncate (self->buffer, 0);
  return is_written;
}

gboolean
tks_output_flush (TksOutput *self, GError **error)
{
  return self->buffer->len < FLUSH_BYTES || write_buffer (self, FALSE, error);
}

gboolean
tks_output_finish (TksOutput *self, GError **error)
{
  if (!write_buffer (self, TRUE, error))
    return FALSE;
  if (self->is_unnamed && !name_draft (self))
    return fail_to_write (self, error);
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
  g_clear_object (&self->cancellable);
  g_clear_object (&self->compressor);
  g_free (self->path);
  g_free (self->draft_path);
  g_string_free (self->buffer, TRUE);
  g_free (self);
}
