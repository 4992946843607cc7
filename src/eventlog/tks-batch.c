#include "eventlog/tks-batch.h"

/* One of GHC's full blocks, or many small ones. */
#define DEFAULT_BATCH_BYTES ((gsize) 1024 * 1024)

/* What is read beyond a batch's end gets copied to the next, so it is kept small. */
#define READ_AHEAD_BYTES ((gsize) 32 * 1024)

void
tks_batch_reader_init (TksBatchReader *self, TksByteReader *byte_reader, gsize batch_bytes)
{
  *self = (TksBatchReader){
    .byte_reader = byte_reader,
    .batch_bytes = batch_bytes > 0 ? batch_bytes : DEFAULT_BATCH_BYTES,
  };
  tks_splitter_init (&self->splitter);
}

void
tks_batch_reader_clear (TksBatchReader *self)
{
  tks_splitter_clear (&self->splitter);
  tks_column_clear (&self->left_over);
}

void
tks_batch_clear (TksBatch *self)
{
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->parts);
}

static void
set_bytes (TksByteColumn *column, const guint8 *data, gsize length)
{
  column->len = 0;
  tks_byte_column_append (column, data, length);
}

static void
read_up_to (TksBatchReader *self, TksByteColumn *bytes, gsize length)
{
  tks_column_reserve (bytes, length + READ_AHEAD_BYTES);
  while (bytes->len < length && !self->source_ended)
    {
      gsize n_read = tks_byte_reader_read (self->byte_reader, bytes->at + bytes->len,
                                           length + READ_AHEAD_BYTES - bytes->len);
      bytes->len += n_read;
      self->source_ended = n_read == 0;
    }
}

gboolean
tks_batch_reader_next (TksBatchReader *self, TksBatch *batch)
{
  TksByteColumn *bytes = &batch->bytes;
  gsize used = 0;

  batch->offset = self->splitter.offset;
  batch->parts.len = 0;
  set_bytes (bytes, self->left_over.at, self->left_over.len);

  while (used < self->batch_bytes && !(self->source_ended && used == bytes->len))
    {
      TksPart part = { 0 };
      gsize wanted = tks_splitter_next (&self->splitter, bytes->at + used, bytes->len - used,
                                        self->source_ended, &part);
      if (wanted > 0)
        read_up_to (self, bytes, used + wanted);
      else if (part.length > 0)
        {
          tks_column_append (&batch->parts, part);
          used += part.length;
        }
    }

  set_bytes (&self->left_over, bytes->at + used, bytes->len - used);
  bytes->len = used;
  return used > 0;
}
