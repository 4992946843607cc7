/* Reads batches on a thread of its own, a few before they are asked for. */
#pragma once

#include "eventlog/tks-batch.h"

typedef struct _TksReadAhead TksReadAhead;

/* @reader is the thread's until the end has been given. Returns NULL if no thread can be started.
 */
TksReadAhead *tks_read_ahead_new (TksBatchReader *reader);

/* Only once the end has been given. */
void tks_read_ahead_free (TksReadAhead *self);

/* As tks_batch_reader_next(). The memory of @batch is taken in exchange. */
gboolean tks_read_ahead_next (TksReadAhead *self, TksBatch *batch);
