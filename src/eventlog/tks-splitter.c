#include "eventlog/tks-splitter.h"

/* GHC's blocks hold up to 2 MiB, and Mercury's 4. */
#define MAX_BLOCK_BYTES ((gsize) 4 * 1024 * 1024)

/* Enough to recognise a marker, an end marker or a header, even one behind a marker. */
#define BOUNDARY_BYTES ((gsize) 64)

/* Where sizes are no guide, this much is examined at a time, with as much again in view. */
#define STRETCH_BYTES ((gsize) 256 * 1024)

/* The bytes that one decision may rest on. */
typedef struct
{
  const guint8 *start;
  const guint8 *end;
  gboolean is_final; /* The input ends at @end. */
} View;

void
tks_splitter_init (TksSplitter *self)
{
  *self = (TksSplitter){
    .all_types = g_ptr_array_new_with_free_func ((GDestroyNotify) tks_event_types_unref),
  };
}

void
tks_splitter_clear (TksSplitter *self)
{
  g_clear_pointer (&self->all_types, g_ptr_array_unref);
}

static gsize
length_of (const View *view)
{
  return (gsize) (view->end - view->start);
}

/* Narrows @view to @wanted bytes. Returns FALSE if it has fewer and more may come. */
static gboolean
narrow (View *view, gsize wanted)
{
  if (length_of (view) < wanted)
    return view->is_final;
  *view = (View){ view->start, view->start + wanted, FALSE };
  return TRUE;
}

gssize
tks_splitter_find_header (const guint8 *data, gsize length)
{
  gsize skipped = length > TKS_MARKER_BYTES && tks_read_u16 (data) == TKS_EVENT_BLOCK_MARKER
                      ? TKS_MARKER_BYTES
                      : 0;

  return tks_bytes_have_prefix (data + skipped, length - skipped, TKS_HEADER_MAGIC)
             ? (gssize) skipped
             : -1;
}

static gboolean
is_header (const guint8 *at, const View *view)
{
  return tks_splitter_find_header (at, (gsize) (view->end - at)) >= 0;
}

static gboolean
is_end_of_log (const guint8 *at, const View *view)
{
  return view->end - at >= 2 && tks_read_u16 (at) == TKS_EVENT_END_OF_LOG;
}

static gboolean
has_usable_size (const TksBlockMarker *marker)
{
  return marker->size >= marker->length && marker->size <= MAX_BLOCK_BYTES;
}

static gboolean
read_plausible_marker (const TksSplitter *self, const guint8 *at, const View *view,
                       TksBlockMarker *marker)
{
  return tks_block_marker_read (marker, self->types, at, view->end) && marker->has_sound_times
         && has_usable_size (marker);
}

/* Whether what starts at @at is something that follows a block. */
static gboolean
is_boundary (const TksSplitter *self, const guint8 *at, const View *view)
{
  TksBlockMarker marker;

  if (is_end_of_log (at, view))
    at += 2;
  return (at == view->end && view->is_final) || is_header (at, view)
         || read_plausible_marker (self, at, view, &marker);
}

/* A stack of cost centres can look like a plausible marker, so what follows must fit it too. */
static gboolean
is_convincing_marker (const TksSplitter *self, const guint8 *at, const View *view, guint64 since_ns)
{
  TksBlockMarker marker;

  if (!read_plausible_marker (self, at, view, &marker) || marker.buffer.closed_ns < since_ns)
    return FALSE;
  if (marker.size == marker.length)
    return is_boundary (self, at + marker.length, view);

  gsize size = MIN (marker.size, (gsize) (view->end - at));
  TksBlock block = { .length = size - marker.length,
                     .types = self->types,
                     .buffer = marker.buffer,
                     .is_cut = size < marker.size };
  TksWalk walk = tks_walk_over (&block, at + marker.length);
  return block.length > 0 && tks_walk_is_in_step (&walk, 0);
}

/* Returns the first header, or convincing marker of a block closed no earlier than @since_ns, in
 * [@at, @limit); or else @limit. */
static const guint8 *
find_fresh_start (const TksSplitter *self, const guint8 *at, const guint8 *limit, const View *view,
                  guint64 since_ns)
{
  for (; at < limit; at++)
    if ((*at == 'h'
         && tks_bytes_have_prefix (at, (gsize) (view->end - at), TKS_HEADER_MAGIC "etb\0"))
        || (*at == 0 && self->types != NULL && is_convincing_marker (self, at, view, since_ns)))
      break;
  return at;
}

static gsize
emit (TksSplitter *self, TksPart *part, TksPartKind kind, gsize length)
{
  part->kind = kind;
  part->offset = self->offset;
  part->length = length;
  part->block.types = self->types;
  self->offset += length;
  return 0;
}

static gsize
emit_block (TksSplitter *self, TksPart *part, const TksBuffer *buffer, gsize marker_length,
            gsize length, gboolean is_cut)
{
  part->block = (TksBlock){ .offset = self->offset + marker_length,
                            .length = length - marker_length,
                            .buffer = *buffer,
                            .is_cut = is_cut };
  return emit (self, part, TKS_PART_BLOCK, length);
}

static gsize
split_gap (TksSplitter *self, View view, TksPart *part)
{
  if (!narrow (&view, 2 * STRETCH_BYTES))
    return 2 * STRETCH_BYTES;

  const guint8 *limit = view.is_final ? view.end : view.start + STRETCH_BYTES;
  const guint8 *resume = find_fresh_start (self, view.start + !self->is_lost, limit, &view, 0);
  self->is_lost = resume == limit;
  self->open_until = 0;
  return emit (self, part, TKS_PART_GAP, (gsize) (resume - view.start));
}

static gsize
split_header (TksSplitter *self, View view, TksPart *part)
{
  gsize skipped = (gsize) tks_splitter_find_header (view.start, length_of (&view));
  TksEventTypes *types = NULL;
  gsize length = 0;

  switch (
      tks_event_types_parse (view.start + skipped, length_of (&view) - skipped, &types, &length))
    {
    case TKS_HEADER_WHOLE:
      self->types = types;
      self->open_until = 0;
      g_ptr_array_add (self->all_types, types);
      return emit (self, part, TKS_PART_HEADER, skipped + length);
    case TKS_HEADER_SHORT:
      return view.is_final ? emit (self, part, TKS_PART_STUMP, length_of (&view))
                           : length_of (&view) + 1;
    default:
      return split_gap (self, view, part);
    }
}

static gsize
split_block (TksSplitter *self, View view, const TksBlockMarker *marker, TksPart *part)
{
  if (!narrow (&view, marker->size + BOUNDARY_BYTES))
    return marker->size + BOUNDARY_BYTES;

  gsize size = MIN (marker->size, length_of (&view));
  /* If nothing sensible follows, the block may have been cut short and the log resumed inside
   * it. A block that closed before this one opened is no resumption, but another process's. */
  if (size < marker->size || !is_boundary (self, view.start + size, &view))
    size = (gsize) (find_fresh_start (self, view.start + marker->length, view.start + size, &view,
                                      marker->buffer.opened_ns)
                    - view.start);
  self->has_blocks = TRUE;
  self->open_until = 0;
  return emit_block (self, part, &marker->buffer, marker->length, size, size < marker->size);
}

static gsize
open_block (TksSplitter *self, const TksBlockMarker *marker, TksPart *part)
{
  self->has_blocks = TRUE;
  self->open_buffer = marker->buffer;
  self->open_until = marker->size < marker->length ? G_MAXUINT64 : self->offset + marker->size;
  return emit_block (self, part, &marker->buffer, marker->length, marker->length, FALSE);
}

/* Events that no usable marker encloses have to be stepped over one by one. */
static gsize
split_loose_events (TksSplitter *self, View view, TksPart *part)
{
  if (!narrow (&view, 2 * STRETCH_BYTES))
    return 2 * STRETCH_BYTES;

  gboolean is_in_block = self->offset < self->open_until;
  TksBuffer buffer = is_in_block ? self->open_buffer : TKS_NO_BUFFER;
  gsize limit = is_in_block ? MIN (STRETCH_BYTES, self->open_until - self->offset) : STRETCH_BYTES;
  TksFit fit = TKS_FIT_WHOLE;
  gsize length = 0;

  while (length < limit && fit == TKS_FIT_WHOLE)
    {
      TksEvent event;
      fit = tks_event_read_from_buffer (&event, self->types, &buffer, view.start + length,
                                        view.end);
      if (fit == TKS_FIT_WHOLE)
        length = (gsize) (event.payload + event.length - view.start);
    }

  /* After a block, bytes that parse for a while and then stop making sense are a garbled marker
   * and its block, not events of no capability. */
  gboolean is_cut = fit == TKS_FIT_SHORT && view.is_final;
  gboolean ends_well = fit == TKS_FIT_WHOLE || is_cut
                       || is_boundary (self, view.start + length, &view);
  if (length > 0 && (ends_well || is_in_block || !self->has_blocks))
    return emit_block (self, part, &buffer, 0, length, FALSE);
  if (is_cut && find_fresh_start (self, view.start, view.end, &view, 0) == view.end)
    return emit (self, part, TKS_PART_STUMP, length_of (&view));
  return split_gap (self, view, part);
}

gsize
tks_splitter_next (TksSplitter *self, const guint8 *data, gsize length, gboolean is_final,
                   TksPart *part)
{
  View view = { data, data + length, is_final };
  View start = view;
  TksBlockMarker marker;

  if (length == 0 || !narrow (&start, BOUNDARY_BYTES))
    return BOUNDARY_BYTES;
  if (self->is_lost)
    return split_gap (self, view, part);
  if (is_header (data, &start))
    return split_header (self, view, part);
  if (self->types == NULL)
    return split_gap (self, view, part);
  if (is_end_of_log (data, &start))
    {
      /* A run of FF bytes is damage, not one end after another. */
      if (is_end_of_log (data + 2, &start))
        return split_gap (self, view, part);
      self->open_until = 0;
      return emit (self, part, TKS_PART_END_OF_LOG, 2);
    }
  if (!tks_block_marker_read (&marker, self->types, data, start.end))
    return split_loose_events (self, view, part);
  return has_usable_size (&marker) ? split_block (self, view, &marker, part)
                                   : open_block (self, &marker, part);
}

gsize
tks_splitter_measure_whole (const TksSplitter *self, const guint8 *data, gsize length)
{
  View view = { data, data + length };
  TksBlockMarker marker;

  if (self->types == NULL || self->is_lost)
    return 0;
  if (length == 2 && is_end_of_log (data, &view))
    return length;
  return read_plausible_marker (self, data, &view, &marker) && marker.size <= length ? marker.size
                                                                                     : 0;
}
