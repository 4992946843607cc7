/* Stretches of time that do not overlap, each in one of a few states: what a capability or a
 * thread was doing. A log has millions, so they are packed into about five bytes each.
 *
 * Every so often a checkpoint holds the time spent in each state so far. The exact shares of any
 * range are then the difference of two look-ups, however many stretches lie between.
 *
 * The packed bytes of a huge log are moved to a scratch file, its shelf. Checkpoints stay. */
#pragma once

#include "base/tks-publisher.h"
#include "base/tks-scratch.h"

#include <string.h>

#define TKS_MAX_STATES 8
#define TKS_MAX_DETAIL 31

typedef struct
{
  guint64 start_ns;
  guint64 end_ns;
} TksSpan;

static inline TksSpan
tks_span_clamp (TksSpan self, TksSpan bounds)
{
  guint64 start_ns = CLAMP (self.start_ns, bounds.start_ns, bounds.end_ns);
  return (TksSpan){ start_ns, CLAMP (self.end_ns, start_ns, bounds.end_ns) };
}

static inline guint64
tks_span_overlap (TksSpan self, TksSpan other)
{
  TksSpan part = tks_span_clamp (self, other);
  return part.end_ns - part.start_ns;
}

/* What the last three mean is up to the track. */
typedef struct
{
  guint64 start_ns;
  guint64 end_ns;
  guint32 subject;
  guint8 state;
  guint8 detail;
} TksStretch;

/* Enough to start unpacking at @position: all that matters of the stretch before it. */
typedef struct
{
  guint64 time_ns;
  gsize position;
  guint32 subject;
  guint8 kind; /* Its state and detail. */
} TksCheckpoint;

/* The packed bytes from @position on, up to the next extent, are at @offset on the shelf. */
typedef struct
{
  guint64 position; /* As wide as a time, so that it is looked up as one. */
  guint64 offset;
} TksShelved;

/* All zeros is an empty track. Set @n_states before adding to it. */
typedef struct
{
  guint n_states; /* Those that are totalled. */
  guint32 last_subject;
  guint8 last_kind;
  guint8 has_tail;
  guint32 n_rewrites; /* Between these, the track only gets longer. */
  guint64 start_ns;   /* Of the first stretch. */
  guint64 end_ns;
  gsize len;
  gsize n_unchecked; /* The stretches since the last checkpoint. */
  guint64 totals[TKS_MAX_STATES];
  const TksScratch *shelf;
  gsize n_shelved;
  TKS_COLUMN (TksShelved) extents;
  TksByteColumn bytes; /* Those after the shelved ones. */
  TKS_COLUMN (TksCheckpoint) checkpoints;
  TksAmountColumn checkpoint_totals; /* @n_states for each. */
  TKS_COLUMN (TksStretch) strays;
  TksStretch tail; /* Follows the packed ones. */
} TksTrack;

void tks_track_clear (TksTrack *self);

/* Only the part of @stretch after the track's end is kept. */
void tks_track_append (TksTrack *self, const TksStretch *stretch);

/* Likewise, but one that lies wholly before the end is set aside for tks_track_settle(). */
void tks_track_insert (TksTrack *self, const TksStretch *stretch);
void tks_track_settle (TksTrack *self);

/* Inserts all of @piece, which is left empty. If it begins after the end, that is a plain copy. */
void tks_track_splice (TksTrack *self, TksTrack *piece);

/* Makes @view all that @self has so far. Nothing can be added to @view but a tail. */
void tks_track_publish (TksTrack *self, TksPublisher *publisher, TksTrack *view);

/* Ends it with a stretch that is not packed, as it may yet get longer in the track that this is a
 * view of. */
void tks_track_set_tail (TksTrack *self, const TksStretch *tail);

typedef TKS_COLUMN (TksTrack *) TksTrackList;

/* Moves what @tracks have packed so far to @shelf, if it is enough to be worth it and the disk has
 * room. @shelf must outlast them and their views. */
void tks_tracks_shelve (const TksTrackList *tracks, TksScratch *shelf);

/* Likewise, however little it is. */
void tks_tracks_shelve_now (const TksTrackList *tracks, TksScratch *shelf);

#define TKS_TRACK_WINDOW_BYTES 2048

/* Moves forward only. */
typedef struct
{
  const TksTrack *track;
  gsize position;
  gsize next_checkpoint;
  TksStretch stretch; /* Past the last one, it starts and ends at G_MAXUINT64. */
  gboolean is_done;
  guint64 totals[TKS_MAX_STATES]; /* Before @stretch. */

  /* What was last read from the shelf has whole stretches that start between these positions. */
  gsize window_start;
  gsize window_end;
  guint8 window[TKS_TRACK_WINDOW_BYTES];
} TksTrackReader;

/* Starts at the first stretch. */
TksTrackReader tks_track_read (const TksTrack *track);
void tks_track_reader_next (TksTrackReader *self);

/* Goes on in @track, which is the reader's own grown longer. @earlier is a shallow copy of that. */
void tks_track_reader_follow (TksTrackReader *self, const TksTrack *earlier, const TksTrack *track);

/* Moves to the first stretch that ends after @time_ns. */
void tks_track_reader_seek (TksTrackReader *self, guint64 time_ns);

/* Seeks, and gives the time spent in each state before @time_ns. */
void tks_track_reader_total (TksTrackReader *self, guint64 time_ns, guint64 totals[TKS_MAX_STATES]);

/* Likewise, but it stays where it is. */
void tks_track_reader_look_ahead (const TksTrackReader *self, guint64 time_ns,
                                  guint64 totals[TKS_MAX_STATES]);

/* Likewise, but it stops at a checkpoint that is at most @slack_ns earlier, where the totals take
 * no unpacking, and has an empty stretch there. Returns the time that @totals are of. */
guint64 tks_track_reader_snap (TksTrackReader *self, guint64 time_ns, guint64 slack_ns,
                               guint64 totals[TKS_MAX_STATES]);

/* The time spent in each state within @range. */
void tks_track_measure (const TksTrack *self, TksSpan range, guint64 totals[TKS_MAX_STATES]);

/* Finds the first stretch that ends after @time_ns, or else the last that starts before it. */
gboolean tks_track_find (const TksTrack *self, guint64 time_ns, gboolean is_after,
                         TksStretch *stretch);
