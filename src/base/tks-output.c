#include "base/tks-output.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"
#include "base/tks-store.h"

#include <gio/gfiledescriptorbased.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <zstd.h>

#define FLUSH_BYTES ((gsize) 128 * 1024)
#define PACKING_LEVEL 3

struct _TksOutput
{
  char *name;
  GFile *target;        /* NULL for what is only added to, such as a pipe. */
  GFile *draft;         /* GIO writes a new file in place, so it gets its name at the end. */
  GOutputStream *plain; /* Of the file. */
  GOutputStream *stream;
  gboolean packs_zstd;
  gboolean takes_colour;
  gboolean catches_signals;
  GCancellable *cancellable;
  GString *buffer;
};

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP };
static volatile sig_atomic_t caught_signal;

/* Standard output or standard error, by whatever name; or -1. */
static int
find_standard_stream (const char *path)
{
  GStatBuf named;
  GStatBuf open;

  if (path == NULL || g_str_equal (path, "-"))
    return STDOUT_FILENO;
  for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && g_stat (path, &named) == 0; fd++)
    if (fstat (fd, &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
      return fd;
  return -1;
}

gboolean
tks_output_would_replace (const char *path)
{
  return find_standard_stream (path) < 0 && g_file_test (path, G_FILE_TEST_IS_REGULAR)
         && !g_str_has_prefix (path, "/dev/fd/") && !g_str_has_prefix (path, "/proc/");
}

char *
tks_path_dup_unpacked (const char *path)
{
  gboolean is_packed = g_str_has_suffix (path, ".gz") || g_str_has_suffix (path, ".zst");
  return is_packed ? g_strndup (path, (gsize) (strrchr (path, '.') - path)) : g_strdup (path);
}

static GFile *
local_file (const char *path)
{
  return g_vfs_get_file_for_path (g_vfs_get_local (), path);
}

static GFileOutputStream *
create_draft (TksOutput *self, const char *path, GFileCreateFlags flags, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *draft = g_strdup_printf ("%s/.thunkscope-%08x", folder, g_random_int ());

  self->target = local_file (path);
  self->draft = local_file (draft);
  return g_file_create (self->draft, flags, NULL, error);
}

/* Through a link, GIO would empty the file first. */
static GFileOutputStream *
replace (TksOutput *self, const char *path, const GStatBuf *status, GFileCreateFlags flags,
         GError **error)
{
  g_autofree char *real_path = realpath (path, NULL);

  /* The system would let root write it all the same. */
  if ((status->st_mode & 0222) == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY, _ ("The file is read-only"));
      return NULL;
    }
  self->target = local_file (real_path != NULL ? real_path : path);
  return g_file_replace (self->target, NULL, FALSE,
                         flags | (status->st_nlink > 1 ? G_FILE_CREATE_REPLACE_DESTINATION : 0),
                         NULL, error);
}

static GFileOutputStream *
open_file (TksOutput *self, const char *path, guint max_mode, GError **error)
{
  GFileCreateFlags flags = max_mode & S_IROTH ? G_FILE_CREATE_NONE : G_FILE_CREATE_PRIVATE;
  g_autoptr (GFile) file = local_file (path);
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  if (exists && !tks_output_would_replace (path))
    return g_file_append_to (file, flags, NULL, error);

  GFileOutputStream *stream = exists ? replace (self, path, &status, flags, error)
                                     : create_draft (self, path, flags, error);
  int fd = stream != NULL ? g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (stream)) : -1;

  if (fd >= 0 && (exists || fstat (fd, &status) == 0))
    fchmod (fd, status.st_mode & (max_mode == TKS_MODE_ANY ? 0777 : max_mode));
  return stream;
}

static gboolean
fail_to_write (const TksOutput *self, GError **error)
{
  if (error == NULL || g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return FALSE;

  /* GIO's message ends in the cause, and before that names the draft. */
  g_autofree char *message = (*error)->message;
  const char *colon = g_strrstr (message, ": ");
  (*error)->message = g_strdup_printf (_ ("Could not write to %s: %s"), self->name,
                                       colon != NULL ? colon + 2 : message);
  return FALSE;
}

TksOutput *
tks_output_open (const char *path, guint max_mode, GError **error)
{
  g_autoptr (TksOutput) self = g_new0 (TksOutput, 1);
  int fd = find_standard_stream (path);

  tks_survive_size_limit ();
  self->name = g_strdup (fd == STDOUT_FILENO ? _ ("standard output") : path);
  self->buffer = g_string_new (NULL);
  self->takes_colour = fd >= 0 && g_log_writer_supports_color (fd) && g_getenv ("NO_COLOR") == NULL
                       && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
  if (g_regex_match_simple ("\\.(xz|bz2|zip|lz4|7z)$", self->name, G_REGEX_RAW, 0))
    {
      tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s cannot be packed that way. Use .gz or .zst"),
                path);
      return NULL;
    }
  self->plain = fd >= 0 ? g_unix_output_stream_new (fd, FALSE)
                        : G_OUTPUT_STREAM (open_file (self, path, max_mode, error));
  if (self->plain == NULL)
    {
      fail_to_write (self, error);
      tks_sandbox_explain_path (error, path, FALSE);
      return NULL;
    }
  self->stream = g_object_ref (self->plain);
  self->packs_zstd = g_str_has_suffix (self->name, ".zst");
  if (g_str_has_suffix (self->name, ".gz"))
    tks_output_compress (self);
  return g_steal_pointer (&self);
}

gboolean
tks_output_takes_colour (const TksOutput *self)
{
  return self->takes_colour;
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

static void
note_signal (int number)
{
  caught_signal = number;
}

void
tks_output_catch_signals (TksOutput *self)
{
  struct sigaction once = { .sa_handler = note_signal, .sa_flags = (int) SA_RESETHAND };
  struct sigaction before;

  self->catches_signals = self->target != NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals) && self->catches_signals; i++)
    if (sigaction (ending_signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
      sigaction (ending_signals[i], &once, NULL);
}

static void
release_signals (void)
{
  struct sigaction now;

  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    if (sigaction (ending_signals[i], NULL, &now) == 0 && now.sa_handler == note_signal)
      signal (ending_signals[i], SIG_DFL);
  if (caught_signal != 0)
    raise (caught_signal);
}

void
tks_output_compress (TksOutput *self)
{
  if (self->stream != self->plain || self->packs_zstd)
    return;

  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP,
                                                            PACKING_LEVEL);
  g_object_unref (self->stream);
  self->stream = g_object_new (G_TYPE_CONVERTER_OUTPUT_STREAM, "base-stream", self->plain,
                               "converter", gzip, "close-base-stream", FALSE, NULL);
}

/* Frames may follow one another, so each flush makes its own. */
static void
pack_as_zstd (GString *buffer)
{
  gsize capacity = ZSTD_compressBound (buffer->len);
  g_autofree char *packed = g_malloc (capacity);
  gsize length = ZSTD_compress (packed, capacity, buffer->str, buffer->len, PACKING_LEVEL);

  g_assert (!ZSTD_isError (length));
  g_string_append_len (g_string_truncate (buffer, 0), packed, (gssize) length);
}

static gboolean
write_buffer (TksOutput *self, GError **error)
{
  if (caught_signal != 0)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s", g_strsignal (caught_signal));
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (self->packs_zstd)
    pack_as_zstd (self->buffer);

  gboolean is_written = g_output_stream_write_all (self->stream, self->buffer->str,
                                                   self->buffer->len, NULL, NULL, error);
  g_string_truncate (self->buffer, 0);
  return is_written || fail_to_write (self, error);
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
  if (!g_output_stream_close (self->stream, NULL, error)
      || !g_output_stream_close (self->plain, NULL, error)
      || (self->draft != NULL
          && !g_file_move (self->draft, self->target, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL,
                           error)))
    return fail_to_write (self, error);
  g_clear_object (&self->draft);
  return TRUE;
}

void
tks_output_free (TksOutput *self)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  /* A replacement whose closing is cancelled is thrown away. */
  g_cancellable_cancel (cancelled);
  if (self->plain != NULL)
    g_output_stream_close (self->plain, cancelled, NULL);
  if (self->plain != NULL && self->draft != NULL)
    g_file_delete (self->draft, NULL, NULL);
  if (self->catches_signals)
    release_signals ();
  g_clear_object (&self->stream);
  g_clear_object (&self->plain);
  g_clear_object (&self->draft);
  g_clear_object (&self->target);
  g_clear_object (&self->cancellable);
  g_free (self->name);
  g_string_free (self->buffer, TRUE);
  g_free (self);
}
