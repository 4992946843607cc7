/* Reads a log as batches: a few whole parts and their bytes, enough to be worth a core's time. */
#pragma once

#include "base/tks-byte-reader.h"
#include "base/tks-column.h"
#include "eventlog/tks-splitter.h"

typedef struct
{
  guint64 offset; /* Of the first byte. */
  TksByteColumn bytes;
  TKS_COLUMN (TksPart) parts;
} TksBatch;

typedef struct
{
  TksByteReader *byte_reader;
  gsize batch_bytes;
  TksSplitter splitter;
  TksByteColumn left_over; /* Read, but part of the next batch. */
  gboolean source_ended;
} TksBatchReader;

/* A batch ends with the part that takes it to @batch_bytes; 0 picks a good size. */
void tks_batch_reader_init (TksBatchReader *self, TksByteReader *byte_reader, gsize batch_bytes);
void tks_batch_reader_clear (TksBatchReader *self);

/* Refills @batch, reusing its memory. Returns FALSE at the end of the log. */
gboolean tks_batch_reader_next (TksBatchReader *self, TksBatch *batch);

void tks_batch_clear (TksBatch *self);

static inline const guint8 *
tks_batch_at (const TksBatch *self, guint64 offset)
{
  return self->bytes.at + (offset - self->offset);
}
