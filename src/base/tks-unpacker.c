#include "base/tks-unpacker.h"

#include "base/tks-error.h"

#include <zstd.h>

/* Of a zstd frame's header, in RFC 8878. */
#define SINGLE_SEGMENT 0x20
#define MIN_WINDOW_LOG 10
#define FRAME_START_BYTES 6

struct _TksUnpacker
{
  GConverter *gzip; /* One of these two is set. */
  ZSTD_DCtx *zstd;
  gboolean at_end;

  guint64 max_output;
  guint8 frame_start[FRAME_START_BYTES]; /* Held back until it is whole. */
  gsize n_frame_start_bytes;
};

static gboolean
is_zstd (const guint8 *start, gsize length)
{
  /* pzstd starts with a skippable frame, whose magic has sixteen forms. */
  return tks_bytes_have_prefix (start, length, "\x28\xb5\x2f\xfd")
         || (length >= 4 && (tks_read_u32 (start) & 0xf0ffffff) == 0x502a4d18);
}

/* Large logs are often packed with --long, whose window exceeds the default limit. A small one that
 * was piped through it names as large a window, though nothing in it can refer so far back. */
static void
fit_window (TksUnpacker *self)
{
  guint8 *start = self->frame_start;
  int max_log = MIN (64 - __builtin_clzll (self->max_output - 1),
                     ZSTD_dParam_getBounds (ZSTD_d_windowLogMax).upperBound);
  gboolean names_window = start[0] == 0x28 && (start[4] & SINGLE_SEGMENT) == 0;

  ZSTD_DCtx_setParameter (self->zstd, ZSTD_d_windowLogMax, max_log);
  if (names_window && self->max_output <= (guint64) 1 << max_log)
    start[5] = (guint8) MIN (start[5], (max_log - MIN_WINDOW_LOG) << 3);
}

TksUnpacker *
tks_unpacker_new_for (const guint8 *start, gsize length, guint64 max_output)
{
  TksUnpacker self = { .max_output = max_output };

  if (tks_bytes_have_prefix (start, length, "\x1f\x8b"))
    self.gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  else if (is_zstd (start, length))
    self.zstd = ZSTD_createDCtx ();
  else
    return NULL;
  return g_memdup2 (&self, sizeof self);
}

void
tks_unpacker_free (TksUnpacker *self)
{
  g_clear_object (&self->gzip);
  ZSTD_freeDCtx (self->zstd);
  g_free (self);
}

static gssize
run_gzip (TksUnpacker *self, TksCursor *input, guint8 *output, gsize capacity, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gsize n_read = 0;
  gsize n_written = 0;

  if (self->at_end)
    {
      /* Another member may follow, as after `cat a.gz b.gz`, or the zero padding of a tape. */
      while (input->at < input->end && *input->at == 0)
        input->at++;
      if (input->at == input->end)
        return 0;
      g_converter_reset (self->gzip);
    }

  GConverterResult result = g_converter_convert (
      self->gzip, input->at, tks_cursor_remaining (input), output, capacity, G_CONVERTER_NO_FLAGS,
      &n_read, &n_written, &failure);
  self->at_end = result == G_CONVERTER_FINISHED;
  if (failure != NULL && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return -1;
    }
  input->at += n_read;
  return (gssize) n_written;
}

static gssize
decompress (TksUnpacker *self, TksCursor *input, guint8 *output, gsize capacity, GError **error)
{
  ZSTD_inBuffer from = { input->at, tks_cursor_remaining (input), 0 };
  ZSTD_outBuffer to = { output, capacity, 0 };
  gsize result = ZSTD_decompressStream (self->zstd, &to, &from);

  if (ZSTD_isError (result))
    {
      tks_fail (error, TKS_ERROR_DAMAGED, "%s", ZSTD_getErrorName (result));
      return -1;
    }
  if (from.pos > 0 || to.pos > 0)
    self->at_end = result == 0;
  input->at += from.pos;
  return (gssize) to.pos;
}

static gssize
run_zstd (TksUnpacker *self, TksCursor *input, guint8 *output, gsize capacity, GError **error)
{
  if (self->at_end && input->at < input->end)
    {
      self->n_frame_start_bytes = 0;
      self->at_end = FALSE;
    }
  if (self->n_frame_start_bytes == FRAME_START_BYTES)
    return decompress (self, input, output, capacity, error);

  while (self->n_frame_start_bytes < FRAME_START_BYTES && input->at < input->end)
    self->frame_start[self->n_frame_start_bytes++] = *input->at++;
  if (self->n_frame_start_bytes < FRAME_START_BYTES)
    return 0;

  TksCursor start = tks_cursor_over (self->frame_start, FRAME_START_BYTES);
  fit_window (self);
  return decompress (self, &start, output, capacity, error);
}

gssize
tks_unpacker_run (TksUnpacker *self, TksCursor *input, guint8 *output, gsize capacity,
                  GError **error)
{
  return (self->gzip != NULL ? run_gzip : run_zstd) (self, input, output, capacity, error);
}

gboolean
tks_unpacker_is_at_end (const TksUnpacker *self)
{
  return self->at_end;
}
