/* Unpacks gzip and zstd, a buffer at a time. */
#pragma once

#include "base/tks-cursor.h"

typedef struct _TksUnpacker TksUnpacker;

/* Returns NULL unless @start is the beginning of a packed stream. The caller
 * takes no more than @max_output bytes, so no room is made for more. */
TksUnpacker *tks_unpacker_new_for (const guint8 *start, gsize length, guint64 max_output);
void tks_unpacker_free (TksUnpacker *self);

/* Consumes some of @input, and returns the number of bytes written to @output, which may be 0.
 * Returns -1 if the data is corrupt. */
gssize tks_unpacker_run (TksUnpacker *self, TksCursor *input, guint8 *output, gsize capacity,
                         GError **error);

/* Whether the input so far is a whole stream, its checksum included. */
gboolean tks_unpacker_is_at_end (const TksUnpacker *self);
