/* A stretch is a byte of four widths and four numbers of those widths: the gap before it, its
 * length, and the bits in which its subject and its kind differ from those of the one before.
 * With the widths up front, neither packing nor unpacking has a branch to mispredict. */
#include "model/tks-track.h"

#define CHECKPOINT_SPACING 64

/* With all states, a checkpoint is as large as sixteen stretches. */
#define WIDE_CHECKPOINT_SPACING 256

/* The tracks of a log of 200 MB stay in memory. Once some are shelved, little is held back. */
#define FIRST_SHELVING_BYTES ((gsize) 48 << 20)
#define NEXT_SHELVING_BYTES ((gsize) 8 << 20)

/* Numbers are moved eight bytes at a time, so there is always that much room after one. */
#define MAX_PACKED_BYTES (1 + 4 * 8)

/* Three bits give the width of a length, so seven bytes are not among the choices. */
static const guint8 widths[8] = { 0, 1, 2, 3, 4, 5, 6, 8 };

/* Two bits give that of a gap, as a power of two. These are its codes. */
static const guint8 gap_codes[4] = { 1, 2, 4, 7 };

static inline guint
width_code (guint64 number)
{
  guint n_bytes = (guint) (71 - __builtin_clzll (number | 1)) / 8 - (number == 0);
  return MIN (n_bytes, 7);
}

static inline guint8 *
pack (guint8 *at, guint64 number, guint n_bytes)
{
  number = GUINT64_TO_LE (number);
  memcpy (at, &number, sizeof number);
  return at + n_bytes;
}

static inline guint64
unpack (const guint8 **at, guint code)
{
  static const guint64 masks[8] = { 0,          0xff,         0xffff,         0xffffff,
                                    0xffffffff, 0xffffffffff, 0xffffffffffff, G_MAXUINT64 };
  guint64 number;

  memcpy (&number, *at, sizeof number);
  *at += widths[code];
  return GUINT64_FROM_LE (number) & masks[code];
}

static inline guint8
kind_of (const TksStretch *stretch)
{
  return (guint8) (stretch->state | stretch->detail << 3);
}

static inline void
set_kind (TksStretch *stretch, guint kind)
{
  stretch->state = kind & 7;
  stretch->detail = (guint8) (kind >> 3);
}

void
tks_track_clear (TksTrack *self)
{
  tks_column_clear (&self->extents);
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->checkpoints);
  tks_column_clear (&self->checkpoint_totals);
  tks_column_clear (&self->strays);
}

static inline gsize
count_bytes (const TksTrack *self)
{
  return self->n_shelved + self->bytes.len;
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
