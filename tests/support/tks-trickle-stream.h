/* Gives bytes in pieces of random size, as a pipe or a socket does. */
#pragma once

#include <gio/gio.h>

#define TKS_TYPE_TRICKLE_STREAM (tks_trickle_stream_get_type ())
G_DECLARE_FINAL_TYPE (TksTrickleStream, tks_trickle_stream, TKS, TRICKLE_STREAM, GInputStream)

/* @data outlives the stream. */
GInputStream *tks_trickle_stream_new (const guint8 *data, gsize length, int max_piece,
                                      guint32 seed);

/* Cancels the reader's cancellable once it has been given @length bytes. */
void tks_trickle_stream_cancel_after (TksTrickleStream *self, gsize length);
