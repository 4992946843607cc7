#include "eventlog/tks-block.h"

/* Torn bytes often parse as one event, sometimes as two, and hardly ever as this many. */
#define EVENTS_TO_CONVINCE 4

gboolean
tks_block_marker_read (TksBlockMarker *self, const TksEventTypes *types, const guint8 *at,
                       const guint8 *end)
{
  TksEvent event;

  if (end - at < TKS_MARKER_BYTES || tks_read_u16 (at) != TKS_EVENT_BLOCK_MARKER
      || tks_event_read (&event, types, at, end) != TKS_FIT_WHOLE || !tks_event_is_known (&event))
    return FALSE;

  guint64 closed_ns = tks_read_u64 (event.payload + 4);
  guint16 cap = tks_read_u16 (event.payload + 12);
  *self = (TksBlockMarker){
    .buffer = { .closed_ns = TKS_LATEST_NS, .cap = cap, .is_global = cap == TKS_NO_CAP },
    .length = TKS_EVENT_PREFIX_BYTES + event.length,
    .size = tks_read_u32 (event.payload),
    .has_sound_times = closed_ns >= event.time_ns,
  };
  if (closed_ns > event.time_ns && event.time_ns < TKS_LATEST_NS)
    {
      self->buffer.opened_ns = event.time_ns;
      self->buffer.closed_ns = MIN (closed_ns, TKS_LATEST_NS);
    }
  return cap < TKS_MAX_CAPS || cap == TKS_NO_CAP;
}

static gboolean
is_backdated (guint16 id)
{
  return id == TKS_EVENT_GC_START || id == TKS_EVENT_GC_END || id == TKS_EVENT_CREATE_MACHINE;
}

gboolean
tks_event_is_oddly_sound (const TksEvent *event, const TksBuffer *buffer)
{
  if (event->id == TKS_EVENT_BLOCK_MARKER || event->time_ns > buffer->closed_ns)
    return FALSE;
  if (event->time_ns < buffer->opened_ns)
    return is_backdated (event->id);

  /* What is left is a thread's creation, which is also how zeroed bytes decode. */
  return !buffer->is_global
         && (event->time_ns != 0 || (event->length >= 4 && tks_read_u32 (event->payload) != 0));
}

static gboolean
is_end_of_log (const guint8 *at, const guint8 *end)
{
  return end - at == 2 && tks_read_u16 (at) == TKS_EVENT_END_OF_LOG;
}

gboolean
tks_walk_is_in_step (const TksWalk *self, guint64 since_ns)
{
  const guint8 *at = self->at;

  for (guint i = 0; i < EVENTS_TO_CONVINCE; i++)
    {
      TksEvent event;

      if (is_end_of_log (at, self->end))
        return TRUE;

      /* Ending exactly with a whole block is evidence. Where a cut happens to fall is not. */
      TksFit fit = tks_event_read_from_buffer (&event, self->types, &self->buffer, at, self->end);
      if (fit != TKS_FIT_WHOLE)
        return self->is_cut ? fit == TKS_FIT_SHORT && i > 1 : at == self->end;
      if (!is_backdated (event.id))
        {
          if (event.time_ns < since_ns)
            return FALSE;
          since_ns = event.time_ns;
        }
      at = event.payload + event.length;
    }
  return TRUE;
}

/* Only the global buffer is torn by its writers, which leave sound events after the tear. Damage
 * to a capability's block has another cause, and events that follow it would pair up wrongly. */
static void
skip_damage (TksWalk *self, gboolean may_be_stump)
{
  /* Without times to hold them to, the bytes of a stump pass for events too easily. */
  if (!self->buffer.is_global || (may_be_stump && self->buffer.closed_ns == TKS_LATEST_NS))
    self->at = self->end;
  else
    do
      self->at++;
    while (self->at < self->end && !tks_walk_is_in_step (self, self->previous_ns));
}

TksStep
tks_walk_recover (TksWalk *self, TksEvent *event)
{
  TksBlockMarker marker;

  /* Blocks do not nest: a marker within one replaces it. */
  while (!self->buffer.is_global
         && tks_block_marker_read (&marker, self->types, self->at, self->end))
    {
      self->at += marker.length;
      self->buffer = marker.buffer;
      self->previous_ns = marker.buffer.opened_ns;
    }
  if (self->at == self->end)
    return TKS_STEP_DONE;
  if (is_end_of_log (self->at, self->end))
    {
      self->at = self->end;
      return TKS_STEP_END_OF_LOG;
    }

  TksFit fit = tks_event_read_from_buffer (event, self->types, &self->buffer, self->at, self->end);
  if (fit == TKS_FIT_WHOLE)
    {
      self->at = event->payload + event->length;
      return TKS_STEP_EVENT;
    }

  *event = (TksEvent){ .time_ns = self->previous_ns, .payload = self->at, .cap = self->buffer.cap };
  gboolean may_be_stump = fit == TKS_FIT_SHORT && self->is_cut;
  skip_damage (self, may_be_stump);
  event->length = (guint32) (self->at - event->payload);
  return may_be_stump && self->at == self->end ? TKS_STEP_STUMP : TKS_STEP_DAMAGE;
}
