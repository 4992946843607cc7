/* One event, as a view of bytes that someone else holds. */
#pragma once

#include "base/tks-cursor.h"
#include "eventlog/tks-event-types.h"

/* The capability of an event in the global buffer, or outside any block. */
#define TKS_NO_CAP 0xffff

/* Far above what any machine runs with. A higher number is taken for damage. */
#define TKS_MAX_CAPS 4096

/* An id and a time. */
#define TKS_EVENT_PREFIX_BYTES 10

typedef struct
{
  guint64 time_ns;
  const guint8 *payload;
  const TksEventType *type;
  guint32 length; /* Of the payload. */
  guint16 id;
  guint16 cap;
} TksEvent;

typedef struct
{
  guint64 number;     /* Of a number; the count of an array. */
  const guint8 *data; /* Of anything else. Text is not ended by a NUL and may not be UTF-8. */
  gsize length;
} TksValue;

/* Whether the event has a layout, and a payload that holds it. */
static inline gboolean
tks_event_is_known (const TksEvent *self)
{
  return self->type->layout != NULL && self->length >= self->type->size;
}

static inline const guint8 *
tks_event_get_start (const TksEvent *self)
{
  return self->payload - TKS_EVENT_PREFIX_BYTES - (self->type->extent == TKS_EXTENT_FIXED ? 0 : 2);
}

/* Fills in a value for each field of a known event's layout, and returns how many it has. Those
 * that it lacks are zero. */
guint tks_event_decode (const TksEvent *self, TksValue values[TKS_MAX_FIELDS]);

/* One field of a known event, by name; zero if the layout or the payload lacks it. This searches,
 * so it is for the kinds of event that are few. */
TksValue tks_event_get (const TksEvent *self, const char *field_name);

/* Takes the first string off the value of a TKS_FIELD_STRINGS. Returns FALSE if there is none. */
gboolean tks_value_pop_string (TksValue *strings, TksValue *string);

typedef enum
{
  TKS_FIT_WHOLE,
  TKS_FIT_SHORT, /* The bytes end before the event does. */
  TKS_FIT_UNSOUND,
} TksFit;

TksFit tks_event_measure_ipe (TksEvent *self, const guint8 *end);

/* Reads the event that starts at @at, all but its capability. */
G_ALWAYS_INLINE static inline TksFit
tks_event_read (TksEvent *self, const TksEventTypes *types, const guint8 *at, const guint8 *end)
{
  if (end - at < 2)
    return TKS_FIT_SHORT;
  self->id = tks_read_u16 (at);
  self->type = tks_event_types_get (types, self->id);

  TksExtent extent = self->type->extent;
  gsize size = self->type->size;
  gssize prefix = TKS_EVENT_PREFIX_BYTES + (extent == TKS_EXTENT_FIXED ? 0 : 2);
  if (extent == TKS_EXTENT_UNDECLARED)
    return TKS_FIT_UNSOUND;
  if (end - at < prefix)
    return TKS_FIT_SHORT;

  self->time_ns = tks_read_u64 (at + 2);
  self->payload = at + prefix;
  self->length = extent == TKS_EXTENT_FIXED ? (guint32) size : tks_read_u16 (self->payload - 2);
  if (extent == TKS_EXTENT_IPE)
    return tks_event_measure_ipe (self, end);
  if (end - self->payload < (gssize) self->length)
    return TKS_FIT_SHORT;

  /* Samples allow no appended fields: one torn length would swallow the sound events after it. */
  if (extent == TKS_EXTENT_STACK
      && (self->length < size || self->length != size + (gsize) 4 * self->payload[size - 1]))
    return TKS_FIT_UNSOUND;
  if (extent == TKS_EXTENT_LABEL
      && (self->length < size
          || memchr (self->payload + size - 1, 0, self->length - size + 1)
                 != self->payload + self->length - 1))
    return TKS_FIT_UNSOUND;
  return TKS_FIT_WHOLE;
}

static inline gboolean
tks_event_has_arguments (const TksEvent *self)
{
  return self->id == TKS_EVENT_PROGRAM_ARGS || self->id == TKS_EVENT_PROGRAM_INVOCATION;
}
