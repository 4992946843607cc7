#include "base/tks-byte-reader.h"

#include "base/tks-column.h"
#include "base/tks-error.h"
#include "base/tks-unpacker.h"

#include <glib/gi18n.h>

#define RAW_BUFFER_BYTES ((gsize) 128 * 1024)
#define PACKING_MAGIC_BYTES 6

/* An unpacker that meets corrupt data loses the output of that call, so calls are kept small. */
#define UNPACK_STEP_BYTES ((gsize) 64 * 1024)

/* Real logs grow 3 to 30 times, and deep time samples under the best packing nearly 200. */
#define MAX_GROWTH 500
#define FREE_GROWTH_BYTES ((guint64) 128 * 1024 * 1024)
#define MAX_GIB 100

struct _TksByteReader
{
  GInputStream *stream;
  TksProgress *progress;
  GCancellable *cancellable;
  GError *fault;
  gboolean stream_ended;
  guint64 n_raw_bytes;
  guint64 n_given_bytes;

  guint8 *raw_buffer;
  TksCursor raw; /* Read from the stream and not yet used. */
  TksUnpacker *unpacker;

  TksByteColumn peeked;
  gsize n_peeked_read;

  TksStore *original; /* Until someone asks to keep it. */
  TksStore *spool;    /* Not owned. */
};

static gsize
read_stream (TksByteReader *self, guint8 *buffer, gsize capacity)
{
  if (self->stream_ended || self->fault != NULL)
    return 0;

  gssize n_read = g_input_stream_read (self->stream, buffer, capacity, self->cancellable,
                                       &self->fault);
  self->stream_ended = n_read <= 0;
  if (self->stream_ended)
    return 0;
  self->n_raw_bytes += (gsize) n_read;
  if (self->progress != NULL)
    self->progress->bytes_done += (gsize) n_read;
  return (gsize) n_read;
}

/* 0 if it is unknown, as for a pipe. */
static guint64
size_of_stream (GInputStream *stream)
{
  if (!G_IS_SEEKABLE (stream))
    return 0;

  GSeekable *seekable = G_SEEKABLE (stream);
  goffset start = g_seekable_tell (seekable);
  goffset end = g_seekable_seek (seekable, 0, G_SEEK_END, NULL, NULL) ? g_seekable_tell (seekable)
                                                                      : start;

  g_seekable_seek (seekable, start, G_SEEK_SET, NULL, NULL);
  return (guint64) MAX (end - start, 0);
}

static void
check_size (TksByteReader *self, guint64 size)
{
  if (self->fault == NULL && size > (guint64) MAX_GIB << 30)
    tks_fail (
        &self->fault, TKS_ERROR_TOO_BIG,
        _ ("It is larger than the limit of %d GiB. Its start can be read alone: cut it off with head -c"),
        MAX_GIB);
}

static guint64
max_unpacked (guint64 n_raw_bytes)
{
  return MAX (FREE_GROWTH_BYTES, MAX_GROWTH * n_raw_bytes);
}

static void
check_growth (TksByteReader *self)
{
  if (self->fault == NULL && self->n_given_bytes > max_unpacked (self->n_raw_bytes))
    tks_fail (
        &self->fault, TKS_ERROR_TOO_BIG,
        _ ("It unpacks to more than %d times its size, which no real profile does. If it is one, unpack it first"),
        MAX_GROWTH);
}

TksByteReader *
tks_byte_reader_new (GInputStream *stream, TksProgress *progress, GCancellable *cancellable)
{
  TksByteReader *self = g_new0 (TksByteReader, 1);
  guint64 size = size_of_stream (stream);
  gsize length = 0;

  self->stream = g_object_ref (stream);
  self->progress = progress;
  self->cancellable = cancellable;
  self->original = tks_store_new_for_stream (stream);
  if (progress != NULL)
    progress->bytes_total = size;

  self->raw_buffer = g_malloc (RAW_BUFFER_BYTES);
  while (length < PACKING_MAGIC_BYTES && !self->stream_ended)
    length += read_stream (self, self->raw_buffer + length, RAW_BUFFER_BYTES - length);
  self->raw = tks_cursor_over (self->raw_buffer, length);
  self->unpacker = tks_unpacker_new_for (self->raw_buffer, length,
                                         size > 0 ? max_unpacked (size) : G_MAXUINT64);
  check_size (self, size);
  return self;
}

void
tks_byte_reader_free (TksByteReader *self)
{
  g_clear_object (&self->stream);
  g_clear_error (&self->fault);
  g_clear_pointer (&self->unpacker, tks_unpacker_free);
  g_clear_pointer (&self->original, tks_store_unref);
  tks_column_clear (&self->peeked);
  g_free (self->raw_buffer);
  g_free (self);
}

gboolean
tks_byte_reader_is_packed (const TksByteReader *self)
{
  return self->unpacker != NULL;
}

static gsize
read_unpacked (TksByteReader *self, guint8 *buffer, gsize capacity)
{
  while (self->fault == NULL
         && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->fault))
    {
      g_autoptr (GError) corruption = NULL;
      gssize n_written = tks_unpacker_run (self->unpacker, &self->raw, buffer,
                                           MIN (capacity, UNPACK_STEP_BYTES), &corruption);
      if (n_written > 0)
        return (gsize) n_written;
      if (n_written < 0)
        tks_fail (&self->fault, TKS_ERROR_DAMAGED, _ ("The compressed data is corrupt (%s)"),
                  corruption->message);
      if (tks_cursor_remaining (&self->raw) > 0)
        continue;

      gsize length = read_stream (self, self->raw_buffer, RAW_BUFFER_BYTES);
      self->raw = tks_cursor_over (self->raw_buffer, length);
      if (length == 0)
        break;
    }
  if (self->fault == NULL && !tks_unpacker_is_at_end (self->unpacker))
    tks_fail (&self->fault, TKS_ERROR_CUT_OFF, "%s",
              _ ("The compressed data is cut off: the file was probably copied only in part"));
  return 0;
}

static gsize
read_unpeeked (TksByteReader *self, guint8 *buffer, gsize capacity)
{
  if (self->unpacker != NULL)
    return read_unpacked (self, buffer, capacity);

  gsize length = MIN (capacity, tks_cursor_remaining (&self->raw));
  if (length == 0)
    return read_stream (self, buffer, capacity);
  memcpy (buffer, self->raw.at, length);
  self->raw.at += length;
  return length;
}

const guint8 *
tks_byte_reader_peek (TksByteReader *self, gsize wanted, gsize *length)
{
  TksByteColumn *peeked = &self->peeked;

  tks_column_reserve (peeked, wanted);
  for (gsize n_read = 1; peeked->len < wanted && n_read > 0; peeked->len += n_read)
    n_read = read_unpeeked (self, peeked->at + peeked->len, wanted - peeked->len);
  *length = MIN (peeked->len, wanted);
  return peeked->at;
}

gsize
tks_byte_reader_read (TksByteReader *self, guint8 *buffer, gsize capacity)
{
  gsize length = MIN (capacity, self->peeked.len - self->n_peeked_read);

  if (length > 0)
    {
      memcpy (buffer, self->peeked.at + self->n_peeked_read, length);
      self->n_peeked_read += length;
    }
  else
    length = read_unpeeked (self, buffer, capacity);

  self->n_given_bytes += length;
  check_size (self, self->n_given_bytes);
  check_growth (self);
  if (self->spool != NULL)
    tks_store_append (self->spool, buffer, length);
  return length;
}

const GError *
tks_byte_reader_get_fault (const TksByteReader *self)
{
  return self->fault;
}

TksStore *
tks_byte_reader_keep (TksByteReader *self)
{
  if (self->original != NULL && self->unpacker == NULL)
    return g_steal_pointer (&self->original);
  self->spool = tks_store_new_spool ();
  return self->spool;
}
