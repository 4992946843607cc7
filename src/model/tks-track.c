#include "model/tks-track-packing.h"

#define CHECKPOINT_SPACING 64

/* With all states, a checkpoint is as large as sixteen stretches. */
#define WIDE_CHECKPOINT_SPACING 256

/* The tracks of a log of 200 MB stay in memory. Once some are shelved, little is held back. */
#define FIRST_SHELVING_BYTES ((gsize) 48 << 20)
#define NEXT_SHELVING_BYTES ((gsize) 8 << 20)

void
tks_track_clear (TksTrack *self)
{
  tks_column_clear (&self->extents);
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->checkpoints);
  tks_column_clear (&self->checkpoint_totals);
  tks_column_clear (&self->strays);
}

static void
add_checkpoint (TksTrack *self)
{
  self->n_unchecked = 0;
  tks_column_append (&self->checkpoints, (TksCheckpoint){ self->end_ns, count_bytes (self),
                                                          self->last_subject, self->last_kind });
  for (guint state = 0; state < self->n_states; state++)
    tks_column_append (&self->checkpoint_totals, self->totals[state]);
}

void
tks_track_append (TksTrack *self, const TksStretch *stretch)
{
  guint64 start_ns = MAX (stretch->start_ns, self->end_ns);

  if (stretch->end_ns < start_ns)
    return;
  if (self->n_unchecked
      >= (self->n_states < TKS_MAX_STATES ? CHECKPOINT_SPACING : WIDE_CHECKPOINT_SPACING))
    add_checkpoint (self);
  tks_column_reserve (&self->bytes, self->bytes.len + MAX_PACKED_BYTES);

  guint64 gap_ns = start_ns - self->end_ns;
  guint64 length_ns = stretch->end_ns - start_ns;
  guint32 change = stretch->subject ^ self->last_subject;
  guint8 kind = kind_of (stretch);
  guint kind_change = kind ^ self->last_kind;
  guint gap_power = (guint) ((gap_ns > G_MAXUINT8) + (gap_ns > G_MAXUINT16)
                             + (gap_ns > G_MAXUINT32));
  guint length_code = width_code (length_ns);
  guint change_bytes = (guint) (39 - __builtin_clz (change | 1)) / 8;
  guint kind_bytes = kind_change != 0;
  guint8 *at = self->bytes.at + self->bytes.len;

  *at++ = (guint8) (gap_power | length_code << 2 | (change_bytes - 1) << 5 | kind_bytes << 7);
  at = pack (pack (at, gap_ns, 1U << gap_power), length_ns, widths[length_code]);
  at = pack (pack (at, change, change_bytes), kind_change, kind_bytes);
  self->bytes.len = (gsize) (at - self->bytes.at);
  self->totals[stretch->state] += length_ns;
  self->last_subject = stretch->subject;
  self->last_kind = kind;
  self->end_ns = stretch->end_ns;
  self->start_ns = self->len++ == 0 ? start_ns : self->start_ns;
  self->n_unchecked++;
}

void
tks_track_insert (TksTrack *self, const TksStretch *stretch)
{
  if (G_LIKELY (stretch->end_ns >= self->end_ns))
    tks_track_append (self, stretch);
  else
    tks_column_append (&self->strays, *stretch);
}

void
tks_track_settle (TksTrack *self)
{
  if (self->strays.len == 0)
    return;

  TksTrack settled = { self->n_states, .n_rewrites = self->n_rewrites + 1 };
  TksTrackReader reader = tks_track_read (self);

  tks_column_sort_by_time (&self->strays);
  for (gsize stray = 0; stray < self->strays.len || !reader.is_done;)
    if (stray < self->strays.len && self->strays.at[stray].start_ns <= reader.stretch.start_ns)
      tks_track_append (&settled, &self->strays.at[stray++]);
    else
      {
        tks_track_append (&settled, &reader.stretch);
        tks_track_reader_next (&reader);
      }
  tks_track_clear (self);
  *self = settled;
}

/* All but the first stretch, which alone is packed differently after another end. */
static void
copy_rest (TksTrack *self, const TksTrack *piece, const TksTrackReader *first)
{
  guint64 totals[TKS_MAX_STATES];

  memcpy (totals, self->totals, sizeof totals);
  tks_track_append (self, &first->stretch);
  for (gsize i = 0; i < piece->checkpoints.len; i++)
    {
      tks_column_append (&self->checkpoints, piece->checkpoints.at[i]);
      tks_column_last (&self->checkpoints)->position += count_bytes (self) - first->position;
      for (guint state = 0; state < self->n_states; state++)
        tks_column_append (&self->checkpoint_totals,
                           totals[state] + piece->checkpoint_totals.at[i * self->n_states + state]);
    }
  tks_column_reserve (&self->bytes, self->bytes.len + piece->bytes.len + MAX_PACKED_BYTES);
  tks_byte_column_append (&self->bytes, piece->bytes.at + first->position,
                          piece->bytes.len - first->position);
  for (guint state = 0; state < TKS_MAX_STATES; state++)
    self->totals[state] = totals[state] + piece->totals[state];
  self->len += piece->len - 1;
  self->n_unchecked = piece->n_unchecked + (piece->checkpoints.len > 0 ? 0 : self->n_unchecked - 1);
  self->end_ns = piece->end_ns;
  self->last_subject = piece->last_subject;
  self->last_kind = piece->last_kind;
}

void
tks_track_splice (TksTrack *self, TksTrack *piece)
{
  TksTrackReader reader = tks_track_read (piece);

  if (!reader.is_done && reader.stretch.start_ns >= self->end_ns)
    copy_rest (self, piece, &reader);
  else
    for (; !reader.is_done; tks_track_reader_next (&reader))
      tks_track_insert (self, &reader.stretch);
  for (gsize i = 0; i < piece->strays.len; i++)
    tks_column_append (&self->strays, piece->strays.at[i]);

  *piece = (TksTrack){ piece->n_states, .bytes = piece->bytes, .checkpoints = piece->checkpoints,
                       .checkpoint_totals = piece->checkpoint_totals, .strays = piece->strays };
  piece->bytes.len = piece->checkpoints.len = piece->checkpoint_totals.len = piece->strays.len = 0;
}

void
tks_track_publish (TksTrack *self, TksPublisher *publisher, TksTrack *view)
{
  tks_track_settle (self);
  *view = *self;
  memset (&view->strays, 0, sizeof view->strays);
  tks_column_publish (publisher, &view->extents, &self->extents, self->extents.len);
  tks_column_publish (publisher, &view->bytes, &self->bytes, self->bytes.len);
  tks_column_publish (publisher, &view->checkpoints, &self->checkpoints, self->checkpoints.len);
  tks_column_publish (publisher, &view->checkpoint_totals, &self->checkpoint_totals,
                      self->checkpoint_totals.len);
}

void
tks_track_set_tail (TksTrack *self, const TksStretch *tail)
{
  if (tail->end_ns < MAX (tail->start_ns, self->end_ns))
    return;

  self->has_tail = TRUE;
  self->tail = *tail;
  self->tail.start_ns = MAX (tail->start_ns, self->end_ns);
  self->totals[tail->state] += tail->end_ns - self->tail.start_ns;
  self->start_ns = self->len++ == 0 ? self->tail.start_ns : self->start_ns;
  self->end_ns = tail->end_ns;
}

/* One that had strays may well get more, and each time leave all its bytes behind on the shelf. */
static gsize
count_shelvable (const TksTrack *self)
{
  return self->n_rewrites == 0 ? self->bytes.len : 0;
}

void
tks_tracks_shelve_now (const TksTrackList *tracks, TksScratch *shelf)
{
  TKS_COLUMN (struct iovec) vectors = { 0 };
  guint64 offset = tks_scratch_get_length (shelf);

  tks_column_foreach (track, tracks)
    if (count_shelvable (*track) > 0)
      tks_column_append (&vectors, (struct iovec){ (*track)->bytes.at, (*track)->bytes.len });

  gboolean is_written = tks_scratch_append (shelf, vectors.at, vectors.len);
  for (gsize i = 0; i < tracks->len && is_written; i++)
    {
      TksTrack *track = tracks->at[i];

      if (count_shelvable (track) == 0)
        continue;
      tks_column_append (&track->extents, (TksShelved){ track->n_shelved, offset });
      offset += track->bytes.len;
      track->shelf = shelf;
      track->n_shelved += track->bytes.len;
      tks_column_clear (&track->bytes);
    }
  tks_column_clear (&vectors);
}

void
tks_tracks_shelve (const TksTrackList *tracks, TksScratch *shelf)
{
  gsize n_bytes = 0;

  tks_column_foreach (track, tracks)
    n_bytes += count_shelvable (*track);
  if (n_bytes >= (tks_scratch_get_length (shelf) == 0 ? FIRST_SHELVING_BYTES : NEXT_SHELVING_BYTES))
    tks_tracks_shelve_now (tracks, shelf);
}
