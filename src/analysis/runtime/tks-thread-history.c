#include "analysis/runtime/tks-thread-history.h"

#include "analysis/shapes/tks-query.h"

#include <glib/gi18n.h>

#include <malloc.h>

/* Finished, or lost sight of. */
#define ABSENT TKS_N_THREAD_STATES

/* These make about 10 MB of tracks. */
#define STEPS_BETWEEN_SHELVINGS (1 << 20)

/* What a thread has been doing since the end of its track. */
typedef struct
{
  guint64 since_ns;
  guint8 state;
  guint8 status;
  guint64 heard_ns; /* The start of its latest run or wake-up. */
} Pending;

typedef struct
{
  TksTrackReader reader;
  guint16 cap;
  gboolean is_of_runs;
  TksTrack read; /* A shallow copy of the reader's track, which may be gone. */
} Feed;

typedef struct
{
  TksCacheEntry entry;
  const TksSpan *range; /* With one, @times is filled in instead of @histories. */
  TksThreadTimes times;
  TksThreadHistoryColumn histories;
  TksScratch *shelf;
  TKS_COLUMN (Pending) pending;
  TksIdMap indices;
  TKS_COLUMN (Feed) feeds; /* The wake-ups and the runs of each capability. */
  guint64 replayed_ns;
  gsize n_steps;
  TksPublisher publisher;
} Builder;

static guint8
state_after (guint status)
{
  switch (status)
    {
    case 0:
    case 5:
      return ABSENT;
    case 1:
    case 2:
    case 3:
      return TKS_THREAD_READY;
    case 6:
      return TKS_THREAD_FOREIGN;
    case 7:
    case 20:
      return TKS_THREAD_ON_MVAR;
    case 8:
      return TKS_THREAD_ON_BLACK_HOLE;
    case 9:
    case 10:
    case 11:
    case 13:
    case 21:
      return TKS_THREAD_ON_IO;
    case 12:
      return TKS_THREAD_IN_STM;
    default:
      return TKS_THREAD_BLOCKED;
    }
}

static guint32
index_of (Builder *self, guint32 id)
{
  guint32 index = tks_id_map_lookup (&self->indices, id);

  if (index != TKS_NONE)
    return index;
  tks_id_map_set (&self->indices, id, (guint32) self->pending.len);
  if (self->range != NULL)
    tks_column_append (&self->times.threads, (TksThreadTime){ id });
  else
    tks_column_append (&self->histories, (TksThreadHistory){ id, { TKS_N_THREAD_STATES } });
  tks_column_append (&self->pending, (Pending){ .state = ABSENT });
  return (guint32) self->pending.len - 1;
}

static inline void
record (Builder *self, guint32 index, const TksStretch *stretch)
{
  if (self->range == NULL)
    tks_track_append (&self->histories.at[index].track, stretch);
  else
    {
      TksSpan part = tks_span_clamp ((TksSpan){ stretch->start_ns, stretch->end_ns }, *self->range);

      self->times.threads.at[index].totals[stretch->state] += part.end_ns - part.start_ns;
      self->times.has_state[stretch->state] = TRUE;
    }
}

static inline gboolean
get_pending (const Builder *self, guint32 index, guint64 time_ns, TksStretch *stretch)
{
  const Pending *pending = &self->pending.at[index];

  *stretch = (TksStretch){ pending->since_ns, time_ns, 0, pending->state, pending->status };
  return pending->state != ABSENT && time_ns > pending->since_ns;
}

static inline void
end_pending (Builder *self, guint32 index, guint64 time_ns)
{
  TksStretch stretch;

  if (get_pending (self, index, time_ns, &stretch))
    record (self, index, &stretch);
}

static void
take (Builder *self, const Feed *feed)
{
  const TksStretch *next = &feed->reader.stretch;
  guint32 index = index_of (self, next->subject);
  Pending *pending = &self->pending.at[index];

  if (feed->is_of_runs)
    {
      /* Only in a damaged log does a thread run in two places at once. */
      guint64 end_ns = MAX (next->end_ns, pending->since_ns);

      end_pending (self, index, next->start_ns);
      record (self, index,
              &(TksStretch){ MAX (next->start_ns, pending->since_ns), end_ns, feed->cap,
                             TKS_THREAD_RUNNING, next->detail });
      *pending = (Pending){ end_ns, state_after (next->detail), next->detail };
    }
  else if (next->start_ns >= pending->since_ns && pending->state != TKS_THREAD_READY
           && (pending->state != ABSENT || pending->status == 0))
    {
      end_pending (self, index, next->start_ns);
      *pending = (Pending){ next->start_ns, TKS_THREAD_READY };
    }
  pending->heard_ns = next->start_ns;
}

static gboolean
precedes (const Feed *a, const Feed *b)
{
  return a->reader.stretch.start_ns != b->reader.stretch.start_ns
             ? a->reader.stretch.start_ns < b->reader.stretch.start_ns
             : a->is_of_runs < b->is_of_runs;
}

static void
sift_down (Feed **heap, gsize n_feeds, gsize i)
{
  Feed *feed = heap[i];

  for (gsize child = 2 * i + 1; child < n_feeds; i = child, child = 2 * i + 1)
    {
      child += child + 1 < n_feeds && precedes (heap[child + 1], heap[child]);
      if (!precedes (heap[child], feed))
        break;
      heap[i] = heap[child];
    }
  heap[i] = feed;
}

static const TksTrack *
track_of_feed (const TksRuntime *runtime, gsize feed)
{
  const TksThreadTracks *tracks = &runtime->caps.at[feed / 2].threads;
  return feed % 2 ? &tracks->runs : &tracks->wakeups;
}

/* Only the order within each thread matters, so a run that was still going on at the last update
 * can be taken late. Returns FALSE if anything else has come too late. */
static gboolean
connect_feeds (Builder *self, const TksRuntime *runtime)
{
  for (gsize i = 0; i < 2 * runtime->caps.len; i++)
    {
      const TksTrack *track = track_of_feed (runtime, i);

      if (i == self->feeds.len)
        tks_column_append (&self->feeds,
                           (Feed){ tks_track_read (track), (guint16) (i / 2), i % 2 });
      else if (track->n_rewrites != self->feeds.at[i].read.n_rewrites
               || track->len < self->feeds.at[i].read.len)
        return FALSE;
      else
        tks_track_reader_follow (&self->feeds.at[i].reader, &self->feeds.at[i].read, track);
      self->feeds.at[i].read = *track;

      for (TksTrackReader reader = self->feeds.at[i].reader;
           !reader.is_done && reader.stretch.start_ns <= self->replayed_ns;
           tks_track_reader_next (&reader))
        {
          guint32 index = tks_id_map_lookup (&self->indices, reader.stretch.subject);
          if (index != TKS_NONE && self->pending.at[index].heard_ns >= reader.stretch.start_ns)
            return FALSE;
        }
    }
  return self->feeds.len == 2 * runtime->caps.len;
}

static void
shelve_histories (Builder *self)
{
  TksTrackList tracks = { 0 };

  tks_column_foreach (history, &self->histories)
    tks_column_append (&tracks, &history->track);
  tks_tracks_shelve (&tracks, self->shelf);
  tks_column_clear (&tracks);
}

static void
replay (Builder *self, guint64 last_ns)
{
  gsize n_feeds = self->feeds.len;
  g_autofree Feed **heap = g_new (Feed *, n_feeds + 1);

  for (gsize i = n_feeds; i-- > 0;)
    {
      heap[i] = &self->feeds.at[i];
      sift_down (heap, n_feeds, i);
    }
  while (n_feeds > 0 && !heap[0]->reader.is_done && heap[0]->reader.stretch.start_ns <= last_ns)
    {
      take (self, heap[0]);
      tks_track_reader_next (&heap[0]->reader);
      sift_down (heap, n_feeds, 0);
      if (G_UNLIKELY (++self->n_steps % STEPS_BETWEEN_SHELVINGS == 0) && self->shelf != NULL)
        shelve_histories (self);
    }
  self->replayed_ns = last_ns;
}

static void
clear_builder (gpointer data)
{
  Builder *self = data;

  for (gsize i = 0; i < self->histories.len; i++)
    tks_track_clear (&self->histories.at[i].track);
  tks_column_clear (&self->histories);
  tks_column_clear (&self->pending);
  tks_id_map_clear (&self->indices);
  tks_column_clear (&self->feeds);
  tks_publisher_clear (&self->publisher);
  g_clear_pointer (&self->shelf, tks_scratch_unref);
}

static TksThreadHistories
publish_histories (Builder *self)
{
  TksThreadHistories views = { .buffers = tks_publisher_begin (&self->publisher),
                               tks_scratch_ref (self->shelf) };

  tks_column_copy (&views.by_id, &self->histories);
  for (gsize i = 0; i < self->histories.len; i++)
    tks_track_publish (&self->histories.at[i].track, &self->publisher, &views.by_id.at[i].track);
  return views;
}

/* Views of a hundred thousand threads would take 60 MB more. */
static TksThreadHistories
take_histories (Builder *self)
{
  TksThreadHistories histories = { self->histories, .shelf = g_steal_pointer (&self->shelf) };

  self->histories = (TksThreadHistoryColumn){ 0 };

  /* What was shelved had lain in small blocks, which the C library would keep: about 40 MB. */
  if (tks_scratch_get_length (histories.shelf) > 0)
    malloc_trim (0);
  return histories;
}

TksThreadHistories
tks_thread_histories_new (const TksRun *run)
{
  static const TksCacheEntryKind kind = { sizeof (Builder), clear_builder };
  Builder *self = tks_cache_take (run->cache, &kind, NULL, 0);

  while (self->replayed_ns > run->last_ns || !connect_feeds (self, &run->runtime))
    tks_cache_entry_start_over (self);
  if (self->shelf == NULL)
    self->shelf = tks_scratch_new ();
  replay (self, run->last_ns);

  TksThreadHistories histories = tks_run_is_growing (run) ? publish_histories (self)
                                                          : take_histories (self);
  for (guint32 i = 0; i < histories.by_id.len; i++)
    {
      TksStretch tail;

      if (get_pending (self, i, run->last_ns, &tail))
        tks_track_set_tail (&histories.by_id.at[i].track, &tail);
    }
  tks_cache_put_back (self);
  tks_column_sort_by_time (&histories.by_id);
  return histories;
}

void
tks_thread_histories_clear (TksThreadHistories *self)
{
  tks_column_foreach (history, &self->by_id)
    tks_track_clear (&history->track);
  tks_column_clear (&self->by_id);
  g_clear_pointer (&self->buffers, g_hash_table_unref);
  g_clear_pointer (&self->shelf, tks_scratch_unref);
}

TksThreadTimes
tks_runtime_measure_threads (const TksRuntime *runtime, guint64 last_ns, TksSpan range)
{
  Builder self = { .range = &range };

  connect_feeds (&self, runtime);
  replay (&self, last_ns);
  for (guint32 i = 0; i < self.pending.len; i++)
    end_pending (&self, i, last_ns);
  clear_builder (&self);
  tks_column_sort_by_time (&self.times.threads);
  return self.times;
}

TksThreadTimes
tks_thread_histories_measure (const TksThreadHistories *self, TksSpan range)
{
  TksThreadTimes times = { 0 };

  for (gsize i = 0; i < self->by_id.len; i++)
    {
      tks_column_append (&times.threads, (TksThreadTime){ self->by_id.at[i].id });
      tks_track_measure (&self->by_id.at[i].track, range, times.threads.at[i].totals);
      for (guint state = 0; state < TKS_N_THREAD_STATES; state++)
        times.has_state[state] |= self->by_id.at[i].track.totals[state] > 0;
    }
  return times;
}

const char *
tks_thread_state_get_title (TksThreadState state)
{
  static const char *const titles[TKS_N_THREAD_STATES] = {
    /* Translators: this and the next seven are what a Haskell thread is doing. */
    N_ ("Running"), N_ ("Ready"),           N_ ("Foreign Call"),      N_ ("On an MVar"),
    N_ ("In STM"),  N_ ("On a Black Hole"), N_ ("On I/O or a Delay"), N_ ("Otherwise Blocked"),
  };

  return _ (titles[state]);
}

char *
tks_thread_dup_name (const TksRuntime *runtime, guint32 id)
{
  const char *label = tks_runtime_get_thread_label (runtime, id);

  return label != NULL && *label != '\0' ? g_strdup_printf ("%s (%u)", label, id)
                                         : g_strdup_printf (_ ("Thread %u"), id);
}
