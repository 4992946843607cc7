#include "model/tks-track-packing.h"

/* Before the first stretch. Clearing the window would take longer than most look-ups. */
static void
start_reader (TksTrackReader *self, const TksTrack *track)
{
  memset (self, 0, offsetof (TksTrackReader, window));
  self->track = track;
}

TksTrackReader
tks_track_read (const TksTrack *track)
{
  TksTrackReader self;

  start_reader (&self, track);
  tks_track_reader_next (&self);
  return self;
}

static void
fill_window (TksTrackReader *self)
{
  const TksTrack *track = self->track;
  gsize n_extents = tks_column_count_until (&track->extents, self->position);
  const TksShelved *extent = &track->extents.at[n_extents - 1];
  gsize end = n_extents < track->extents.len ? extent[1].position : track->n_shelved;

  self->window_start = self->position;
  self->window_end = MIN (end, self->position + sizeof self->window - MAX_PACKED_BYTES);
  tks_scratch_read (track->shelf, extent->offset + (self->position - extent->position),
                    self->window, MIN (end - self->position, sizeof self->window));
}

static inline const guint8 *
find_packed (TksTrackReader *self)
{
  if (self->position >= self->track->n_shelved)
    return self->track->bytes.at + (self->position - self->track->n_shelved);
  if (G_UNLIKELY (self->position - self->window_start >= self->window_end - self->window_start))
    fill_window (self);
  return self->window + (self->position - self->window_start);
}

void
tks_track_reader_next (TksTrackReader *self)
{
  TksStretch *stretch = &self->stretch;

  self->totals[stretch->state] += stretch->end_ns - stretch->start_ns;
  if (G_UNLIKELY (self->position >= count_bytes (self->track)))
    {
      self->is_done = self->position > count_bytes (self->track) || !self->track->has_tail;
      self->position = count_bytes (self->track) + 1;
      *stretch = self->is_done ? (TksStretch){ G_MAXUINT64, G_MAXUINT64 } : self->track->tail;
      return;
    }

  const guint8 *packed = find_packed (self);
  const guint8 *at = packed;
  guint codes = *at++;

  stretch->start_ns = stretch->end_ns + unpack (&at, gap_codes[codes & 3]);
  stretch->end_ns = stretch->start_ns + unpack (&at, codes >> 2 & 7);
  stretch->subject ^= (guint32) unpack (&at, (codes >> 5 & 3) + 1);
  set_kind (stretch, kind_of (stretch) ^ (guint) unpack (&at, codes >> 7));
  self->position += (gsize) (at - packed);
}

void
tks_track_reader_follow (TksTrackReader *self, const TksTrack *earlier, const TksTrack *track)
{
  self->track = track;
  if (!self->is_done)
    return;
  self->is_done = FALSE;
  self->position = count_bytes (earlier);
  self->stretch = (TksStretch){ earlier->end_ns, earlier->end_ns, earlier->last_subject };
  set_kind (&self->stretch, earlier->last_kind);
  tks_track_reader_next (self);
}

/* Moves to the last checkpoint up to @time_ns. Returns FALSE if that is not ahead. */
static inline gboolean
jump (TksTrackReader *self, guint64 time_ns)
{
  const TksTrack *track = self->track;

  if (self->next_checkpoint == track->checkpoints.len
      || track->checkpoints.at[self->next_checkpoint].time_ns > time_ns)
    return FALSE;

  gsize index = tks_column_count_until (&track->checkpoints, time_ns) - 1;
  const TksCheckpoint *checkpoint = &track->checkpoints.at[index];

  self->next_checkpoint = index + 1;
  if (checkpoint->position < self->position)
    return FALSE;
  self->position = checkpoint->position;
  self->stretch = (TksStretch){ checkpoint->time_ns, checkpoint->time_ns, checkpoint->subject };
  set_kind (&self->stretch, checkpoint->kind);
  for (guint state = 0; state < track->n_states; state++)
    self->totals[state] = track->checkpoint_totals.at[index * track->n_states + state];
  return TRUE;
}

void
tks_track_reader_seek (TksTrackReader *self, guint64 time_ns)
{
  jump (self, time_ns);
  while (self->stretch.end_ns <= time_ns && !self->is_done)
    tks_track_reader_next (self);
}

void
tks_track_reader_total (TksTrackReader *self, guint64 time_ns, guint64 totals[TKS_MAX_STATES])
{
  tks_track_reader_seek (self, time_ns);
  memcpy (totals, self->totals, sizeof self->totals);
  totals[self->stretch.state] += time_ns - MIN (self->stretch.start_ns, time_ns);
}

void
tks_track_reader_look_ahead (const TksTrackReader *self, guint64 time_ns,
                             guint64 totals[TKS_MAX_STATES])
{
  TksTrackReader scout;

  memcpy (&scout, self, offsetof (TksTrackReader, window));
  scout.window_end = scout.window_start;
  tks_track_reader_total (&scout, time_ns, totals);
}

guint64
tks_track_reader_snap (TksTrackReader *self, guint64 time_ns, guint64 slack_ns,
                       guint64 totals[TKS_MAX_STATES])
{
  if (jump (self, time_ns) && time_ns - self->stretch.end_ns < slack_ns)
    {
      memcpy (totals, self->totals, sizeof self->totals);
      return self->stretch.end_ns;
    }
  tks_track_reader_total (self, time_ns, totals);
  return time_ns;
}

void
tks_track_measure (const TksTrack *self, TksSpan range, guint64 totals[TKS_MAX_STATES])
{
  guint64 before[TKS_MAX_STATES] = { 0 };

  /* Most threads of a server live wholly within the range. */
  if (range.start_ns <= self->start_ns && range.end_ns >= self->end_ns)
    memcpy (totals, self->totals, sizeof self->totals);
  else
    {
      TksTrackReader reader;

      start_reader (&reader, self);
      tks_track_reader_total (&reader, range.start_ns, before);
      tks_track_reader_total (&reader, MAX (range.start_ns, range.end_ns), totals);
    }
  for (guint state = 0; state < TKS_MAX_STATES; state++)
    totals[state] = state < self->n_states ? totals[state] - before[state] : 0;
}

gboolean
tks_track_find (const TksTrack *self, guint64 time_ns, gboolean is_after, TksStretch *stretch)
{
  TksTrackReader reader = tks_track_read (self);
  gsize n_before = tks_column_count_before (&self->checkpoints, time_ns);
  gboolean is_found = FALSE;

  if (is_after)
    {
      tks_track_reader_seek (&reader, time_ns);
      *stretch = reader.stretch;
      return !reader.is_done;
    }
  if (n_before > 1)
    tks_track_reader_seek (&reader, self->checkpoints.at[n_before - 2].time_ns);
  for (; reader.stretch.start_ns < time_ns; tks_track_reader_next (&reader), is_found = TRUE)
    *stretch = reader.stretch;
  return is_found;
}
