#include "support/tks-trickle-stream.h"

struct _TksTrickleStream
{
  GInputStream parent_instance;

  const guint8 *data;
  gsize length;
  gsize given;
  gsize cancel_after;
  int max_piece;
  guint32 state;
};

G_DEFINE_FINAL_TYPE (TksTrickleStream, tks_trickle_stream, G_TYPE_INPUT_STREAM)

static gssize
tks_trickle_stream_read (GInputStream *stream, void *buffer, gsize count, GCancellable *cancellable,
                         GError **error)
{
  TksTrickleStream *self = TKS_TRICKLE_STREAM (stream);

  if (self->given >= self->cancel_after)
    g_cancellable_cancel (cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;

  self->state = self->state * 1664525 + 1013904223;
  gsize piece = MIN (MIN (count, self->length - self->given),
                     1 + (self->state >> 8) % (guint) self->max_piece);
  memcpy (buffer, self->data + self->given, piece);
  self->given += piece;
  return (gssize) piece;
}

static void
tks_trickle_stream_class_init (TksTrickleStreamClass *klass)
{
  G_INPUT_STREAM_CLASS (klass)->read_fn = tks_trickle_stream_read;
}

static void
tks_trickle_stream_init (TksTrickleStream *self)
{
  self->cancel_after = G_MAXSIZE;
}

GInputStream *
tks_trickle_stream_new (const guint8 *data, gsize length, int max_piece, guint32 seed)
{
  TksTrickleStream *self = g_object_new (TKS_TYPE_TRICKLE_STREAM, NULL);

  self->data = data;
  self->length = length;
  self->max_piece = max_piece;
  self->state = seed;
  return G_INPUT_STREAM (self);
}

void
tks_trickle_stream_cancel_after (TksTrickleStream *self, gsize length)
{
  self->cancel_after = length;
}
