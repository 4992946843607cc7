#include "analysis/tks-thread-history.h"

#include "analysis/tks-query.h"

#include <glib/gi18n.h>

/* Finished, or lost sight of. */
#define ABSENT TKS_N_THREAD_STATES

/* What a thread has been doing since the end of its track. */
typedef struct
{
  guint64 since_ns;
  guint8 state;
  guint8 status;
} Pending;

typedef struct
{
  const TksSpan *range; /* With one, @times is filled in instead of @histories. */
  TksThreadTimes times;
  TksThreadHistories histories;
  TKS_COLUMN (Pending) pending;
  TksIdMap indices;
} Builder;

typedef struct
{
  TksTrackReader reader;
  guint16 cap;
  gboolean is_of_runs;
} Feed;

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

static inline void
end_pending (Builder *self, guint32 index, guint64 time_ns)
{
  const Pending *pending = &self->pending.at[index];

  if (pending->state != ABSENT && time_ns > pending->since_ns)
    record (self, index,
            &(TksStretch){ pending->since_ns, time_ns, 0, pending->state, pending->status });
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

static void
replay (Builder *self, const TksRuntime *runtime, guint64 last_ns)
{
  gsize n_feeds = 2 * runtime->caps.len;
  g_autofree Feed *feeds = g_new (Feed, n_feeds + 1);
  g_autofree Feed **heap = g_new (Feed *, n_feeds + 1);

  for (gsize i = n_feeds; i-- > 0;)
    {
      const TksThreadTracks *tracks = &runtime->caps.at[i / 2].threads;

      feeds[i] = (Feed){ tks_track_read (i % 2 ? &tracks->runs : &tracks->wakeups),
                         (guint16) (i / 2), i % 2 };
      heap[i] = &feeds[i];
      sift_down (heap, n_feeds, i);
    }
  while (n_feeds > 0 && !heap[0]->reader.is_done)
    {
      take (self, heap[0]);
      tks_track_reader_next (&heap[0]->reader);
      sift_down (heap, n_feeds, 0);
    }

  for (guint32 i = 0; i < self->pending.len; i++)
    end_pending (self, i, last_ns);
  tks_column_clear (&self->pending);
  tks_id_map_clear (&self->indices);
}

TksThreadHistories
tks_thread_histories_new (const TksRuntime *runtime, guint64 last_ns)
{
  Builder self = { 0 };

  replay (&self, runtime, last_ns);
  tks_column_sort_by_time (&self.histories);
  return self.histories;
}

TksThreadTimes
tks_runtime_measure_threads (const TksRuntime *runtime, guint64 last_ns, TksSpan range)
{
  Builder self = { &range };

  replay (&self, runtime, last_ns);
  tks_column_sort_by_time (&self.times.threads);
  return self.times;
}

TksThreadTimes
tks_thread_histories_measure (const TksThreadHistories *self, TksSpan range)
{
  TksThreadTimes times = { 0 };

  for (gsize i = 0; i < self->len; i++)
    {
      tks_column_append (&times.threads, (TksThreadTime){ self->at[i].id });
      tks_track_measure (&self->at[i].track, range, times.threads.at[i].totals);
      for (guint state = 0; state < TKS_N_THREAD_STATES; state++)
        times.has_state[state] |= self->at[i].track.totals[state] > 0;
    }
  return times;
}

void
tks_thread_histories_clear (TksThreadHistories *self)
{
  for (gsize i = 0; i < self->len; i++)
    tks_track_clear (&self->at[i].track);
  tks_column_clear (self);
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
