/* A stretch is a byte of four widths and four numbers of those widths: the gap before it, its
 * length, and the bits in which its subject and its kind differ from those of the one before.
 * With the widths up front, neither packing nor unpacking has a branch to mispredict. */
#include "model/tks-track.h"

#define CHECKPOINT_SPACING 64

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
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->checkpoints);
  tks_column_clear (&self->checkpoint_totals);
  tks_column_clear (&self->strays);
}

static void
add_checkpoint (TksTrack *self)
{
  self->n_unchecked = 0;
  tks_column_append (&self->checkpoints, (TksCheckpoint){ self->end_ns, self->bytes.len,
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
  if (self->n_unchecked >= CHECKPOINT_SPACING)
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
      tks_column_last (&self->checkpoints)->position += self->bytes.len - first->position;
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
tks_track_publish (TksTrack *self, TksPublisher *publisher, TksTrack *view, const TksStretch *tail)
{
  tks_track_settle (self);
  *view = *self;
  memset (&view->strays, 0, sizeof view->strays);
  tks_column_publish (publisher, &view->bytes, &self->bytes, self->bytes.len);
  tks_column_publish (publisher, &view->checkpoints, &self->checkpoints, self->checkpoints.len);
  tks_column_publish (publisher, &view->checkpoint_totals, &self->checkpoint_totals,
                      self->checkpoint_totals.len);
  if (tail == NULL || tail->end_ns < MAX (tail->start_ns, self->end_ns))
    return;

  view->has_tail = TRUE;
  view->tail = *tail;
  view->tail.start_ns = MAX (tail->start_ns, self->end_ns);
  view->totals[tail->state] += tail->end_ns - view->tail.start_ns;
  view->start_ns = view->len++ == 0 ? view->tail.start_ns : view->start_ns;
  view->end_ns = tail->end_ns;
}

TksTrackReader
tks_track_read (const TksTrack *track)
{
  TksTrackReader self = { track };

  tks_track_reader_next (&self);
  return self;
}

void
tks_track_reader_next (TksTrackReader *self)
{
  TksStretch *stretch = &self->stretch;

  self->totals[stretch->state] += stretch->end_ns - stretch->start_ns;
  if (G_UNLIKELY (self->position >= self->track->bytes.len))
    {
      self->is_done = self->position > self->track->bytes.len || !self->track->has_tail;
      self->position = self->track->bytes.len + 1;
      *stretch = self->is_done ? (TksStretch){ G_MAXUINT64, G_MAXUINT64 } : self->track->tail;
      return;
    }

  const guint8 *at = self->track->bytes.at + self->position;
  guint codes = *at++;

  stretch->start_ns = stretch->end_ns + unpack (&at, gap_codes[codes & 3]);
  stretch->end_ns = stretch->start_ns + unpack (&at, codes >> 2 & 7);
  stretch->subject ^= (guint32) unpack (&at, (codes >> 5 & 3) + 1);
  set_kind (stretch, kind_of (stretch) ^ (guint) unpack (&at, codes >> 7));
  self->position = (gsize) (at - self->track->bytes.at);
}

void
tks_track_reader_follow (TksTrackReader *self, const TksTrack *earlier, const TksTrack *track)
{
  self->track = track;
  if (!self->is_done)
    return;
  self->is_done = FALSE;
  self->position = earlier->bytes.len;
  self->stretch = (TksStretch){ earlier->end_ns, earlier->end_ns, earlier->last_subject };
  set_kind (&self->stretch, earlier->last_kind);
  tks_track_reader_next (self);
}

static void
jump (TksTrackReader *self, guint64 time_ns)
{
  const TksTrack *track = self->track;
  gsize index = tks_column_count_until (&track->checkpoints, time_ns) - 1;
  const TksCheckpoint *checkpoint = &track->checkpoints.at[index];

  self->next_checkpoint = index + 1;
  if (checkpoint->position < self->position)
    return;
  self->position = checkpoint->position;
  self->stretch = (TksStretch){ checkpoint->time_ns, checkpoint->time_ns, checkpoint->subject };
  set_kind (&self->stretch, checkpoint->kind);
  for (guint state = 0; state < track->n_states; state++)
    self->totals[state] = track->checkpoint_totals.at[index * track->n_states + state];
}

guint64
tks_track_reader_snap (TksTrackReader *self, guint64 time_ns, guint64 slack_ns)
{
  if (self->next_checkpoint == self->track->checkpoints.len
      || self->track->checkpoints.at[self->next_checkpoint].time_ns > time_ns)
    return time_ns;
  jump (self, time_ns);

  guint64 checkpoint_ns = self->track->checkpoints.at[self->next_checkpoint - 1].time_ns;
  return time_ns - checkpoint_ns <= slack_ns ? checkpoint_ns : time_ns;
}

void
tks_track_reader_seek (TksTrackReader *self, guint64 time_ns)
{
  tks_track_reader_snap (self, time_ns, 0);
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
tks_track_measure (const TksTrack *self, TksSpan range, guint64 totals[TKS_MAX_STATES])
{
  guint64 before[TKS_MAX_STATES] = { 0 };

  /* Most threads of a server live wholly within the range. */
  if (range.start_ns <= self->start_ns && range.end_ns >= self->end_ns)
    memcpy (totals, self->totals, sizeof self->totals);
  else
    {
      TksTrackReader reader = tks_track_read (self);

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
