/* The bytes of one input, first to last: a file or a pipe, unpacked if it is packed.
 *
 * Reading has no error result. Input that stops early has still given something, so a failure
 * looks like the end, and tks_byte_reader_get_fault() tells them apart afterwards. */
#pragma once

#include "base/tks-progress.h"
#include "base/tks-store.h"

typedef struct _TksByteReader TksByteReader;

/* @progress and @cancellable may be NULL, and otherwise outlive the reader. */
TksByteReader *tks_byte_reader_new (GInputStream *stream, TksProgress *progress,
                                    GCancellable *cancellable);
void tks_byte_reader_free (TksByteReader *self);

gboolean tks_byte_reader_is_packed (const TksByteReader *self);

/* Returns the first bytes without consuming them: @wanted of them, unless the input is shorter. */
const guint8 *tks_byte_reader_peek (TksByteReader *self, gsize wanted, gsize *length);

/* Returns the number of bytes read, as soon as there are any, and 0 at the end. */
gsize tks_byte_reader_read (TksByteReader *self, guint8 *buffer, gsize capacity);

/* Why the input stopped early, or NULL. TKS_ERROR_DAMAGED and TKS_ERROR_CUT_OFF blame its packing.
 */
const GError *tks_byte_reader_get_fault (const TksByteReader *self);

/* Arranges for all that is read to be readable again. Call it before the first read. The caller
 * owns the store, and keeps it while the reader is read. */
TksStore *tks_byte_reader_keep (TksByteReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksByteReader, tks_byte_reader_free)
