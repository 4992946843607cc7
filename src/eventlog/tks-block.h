/* A stretch of events that can be decoded without the rest of the log, and the walk over it that
 * tells sound events from damage. */
#pragma once

#include "base/tks-units.h"
#include "eventlog/tks-event.h"

/* The smallest block marker. */
#define TKS_MARKER_BYTES 24

/* The buffer of the runtime that events were written to. */
typedef struct
{
  guint64 opened_ns; /* Every event was written between these two times. */
  guint64 closed_ns; /* TKS_LATEST_NS if unknown. */
  guint16 cap;
  gboolean is_global; /* Two threads may have written it at once. */
} TksBuffer;

/* For events outside any block. */
#define TKS_NO_BUFFER ((TksBuffer){ .closed_ns = TKS_LATEST_NS, .cap = TKS_NO_CAP })

typedef struct
{
  TksBuffer buffer;
  guint32 length; /* Of the marker. */
  guint32 size;   /* Of the block, the marker included. */
  gboolean has_sound_times;
} TksBlockMarker;

/* Returns FALSE unless a whole marker with a believable capability starts at @at. */
gboolean tks_block_marker_read (TksBlockMarker *self, const TksEventTypes *types, const guint8 *at,
                                const guint8 *end);

typedef struct
{
  guint64 offset; /* Of its first event, in the unpacked log. */
  gsize length;
  TksEventTypes *types; /* Not owned. */
  TksBuffer buffer;
  gboolean is_cut; /* The bytes stop before the end that the marker gave. */
} TksBlock;

typedef enum
{
  TKS_STEP_DONE,
  TKS_STEP_EVENT,
  TKS_STEP_END_OF_LOG,
  TKS_STEP_DAMAGE, /* Bytes were skipped, to the next sound event or the end of the block. */
  TKS_STEP_STUMP,  /* A cut block ends in part of an event. */
} TksStep;

typedef struct
{
  const TksEventTypes *types;
  TksBuffer buffer;
  gboolean is_cut;
  const guint8 *at;
  const guint8 *end;
  guint64 previous_ns;
} TksWalk;

static inline TksWalk
tks_walk_over (const TksBlock *block, const guint8 *data)
{
  return (TksWalk){ block->types, block->buffer,        block->is_cut,
                    data,         data + block->length, block->buffer.opened_ns };
}

gboolean tks_event_is_oddly_sound (const TksEvent *event, const TksBuffer *buffer);

/* Reads the event at @at, if it can have been written to @buffer. Block markers cannot. */
G_ALWAYS_INLINE static inline TksFit
tks_event_read_from_buffer (TksEvent *event, const TksEventTypes *types, const TksBuffer *buffer,
                            const guint8 *at, const guint8 *end)
{
  TksFit fit = tks_event_read (event, types, at, end);

  if (fit != TKS_FIT_WHOLE)
    return fit;
  event->cap = buffer->cap;
  if (G_LIKELY (event->time_ns >= buffer->opened_ns && event->time_ns <= buffer->closed_ns
                && event->id != TKS_EVENT_CREATE_THREAD && event->id != TKS_EVENT_BLOCK_MARKER))
    return TKS_FIT_WHOLE;
  return tks_event_is_oddly_sound (event, buffer) ? TKS_FIT_WHOLE : TKS_FIT_UNSOUND;
}

/* Whether the next few events are all sound and in order, none earlier than @since_ns. */
gboolean tks_walk_is_in_step (const TksWalk *self, guint64 since_ns);

TksStep tks_walk_recover (TksWalk *self, TksEvent *event);

/* For damage or a stump, the payload and length of @event are the bytes that were skipped. */
G_ALWAYS_INLINE static inline TksStep
tks_walk_next (TksWalk *self, TksEvent *event)
{
  if (G_UNLIKELY (
          tks_event_read_from_buffer (event, self->types, &self->buffer, self->at, self->end)
          != TKS_FIT_WHOLE))
    return tks_walk_recover (self, event);
  self->at = event->payload + event->length;
  self->previous_ns = event->time_ns;
  return TKS_STEP_EVENT;
}
