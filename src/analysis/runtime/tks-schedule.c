#include "analysis/runtime/tks-schedule.h"

#include "analysis/runtime/tks-gc-figures.h"
#include "base/tks-pipeline.h"

gboolean
tks_run_has_schedule (const TksRun *run)
{
  return tks_runtime_has_gc (&run->runtime) || tks_runtime_has_runs (&run->runtime)
         || run->messages.len > 0;
}

static void
lay_out_pauses (TksSchedule *self)
{
  const TksRuntime *runtime = &self->run->runtime;

  self->pauses.n_states = TKS_N_PAUSE_STATES;
  for (guint32 i = 0; i < runtime->collections.len; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];

      if (collection->requested_ns < collection->start_ns)
        tks_track_append (
            &self->pauses,
            &(TksStretch){ collection->requested_ns, collection->start_ns, i, TKS_PAUSE_WAITING });
      tks_track_append (&self->pauses, &(TksStretch){ collection->start_ns, collection->end_ns, i,
                                                      tks_runtime_is_major (runtime, collection)
                                                          ? TKS_PAUSE_MAJOR
                                                          : TKS_PAUSE_MINOR });
    }
}

/* A capability that helps has stopped when it joins in. Any other has when its last thread does. */
static TksStopper
find_stop (TksTrackReader *runs, TksTrackReader *gc, const TksCollection *collection, guint16 cap)
{
  TksStopper stop = { .cap = cap };

  for (tks_track_reader_seek (runs, collection->requested_ns);
       runs->stretch.end_ns <= collection->start_ns && !runs->is_done; tks_track_reader_next (runs))
    stop = (TksStopper){ runs->stretch.end_ns, runs->stretch.subject, cap };
  for (tks_track_reader_seek (gc, collection->requested_ns);
       gc->stretch.start_ns <= collection->start_ns && !gc->is_done; tks_track_reader_next (gc))
    if (gc->stretch.detail == TKS_JOINS_COLLECTION
        && gc->stretch.start_ns > collection->requested_ns)
      stop.time_ns = MAX (stop.time_ns, gc->stretch.start_ns);
  return stop;
}

/* If no other capability was busy, the leader itself was the last, when it made its request. */
static void
find_stoppers_from (TksStopper *stoppers, const TksRuntime *runtime, gsize first)
{
  for (guint16 cap = 0; cap < runtime->caps.len; cap++)
    {
      TksTrackReader runs = tks_track_read (&runtime->caps.at[cap].threads.runs);
      TksTrackReader gc = tks_track_read (&runtime->caps.at[cap].gc);
      guint64 previous_end_ns = first > 0 ? runtime->collections.at[first - 1].end_ns : 0;

      for (gsize i = first; i < runtime->collections.len;
           previous_end_ns = runtime->collections.at[i++].end_ns)
        {
          const TksCollection *collection = &runtime->collections.at[i];
          TksStopper stop = { collection->requested_ns, .cap = cap };

          if (cap != collection->cap)
            stop = find_stop (&runs, &gc, collection, cap);
          else
            for (tks_track_reader_seek (&runs, previous_end_ns);
                 runs.stretch.end_ns <= collection->requested_ns && !runs.is_done;
                 tks_track_reader_next (&runs))
              stop.thread = runs.stretch.subject;
          if (stop.time_ns > stoppers[i].time_ns
              || (cap == collection->cap && stoppers[i].time_ns == 0))
            stoppers[i] = stop;
        }
    }
}

typedef struct
{
  TksCacheEntry entry;
  TKS_COLUMN (TksStopper) by_collection;
  guint64 end_offset; /* Of the blocks that were known. */
} Stoppers;

static void
clear_stoppers (gpointer data)
{
  tks_column_clear (&((Stoppers *) data)->by_collection);
}

/* A new block can tell of a capability that stopped for a collection that was already known. */
static TksStopper *
find_stoppers (const TksRun *run)
{
  static const TksCacheEntryKind kind = { sizeof (Stoppers), clear_stoppers };
  const TksRuntime *runtime = &run->runtime;
  Stoppers *self = tks_cache_take (run->cache, &kind, NULL, 0);
  gsize n_before = tks_column_count_before (
      &runtime->collections, tks_event_index_find_earliest (&run->events, self->end_offset));
  gsize first = MIN (self->by_collection.len, n_before - (n_before > 0));

  self->by_collection.len = first;
  self->end_offset = tks_event_index_get_end (&run->events);
  tks_column_pad (&self->by_collection, runtime->collections.len, (TksStopper){ 0 });
  find_stoppers_from (self->by_collection.at, runtime, first);

  TksStopper *stoppers = g_memdup2 (self->by_collection.at,
                                    self->by_collection.len * sizeof *stoppers);
  tks_cache_put_back (self);
  return stoppers;
}

guint64
tks_measure_collecting (TksTrackReader *pauses, guint64 start_ns, guint64 end_ns)
{
  guint64 before[TKS_MAX_STATES];
  guint64 after[TKS_MAX_STATES];

  tks_track_reader_total (pauses, start_ns, before);
  tks_track_reader_look_ahead (pauses, end_ns, after);
  return after[TKS_PAUSE_MINOR] - before[TKS_PAUSE_MINOR] + after[TKS_PAUSE_MAJOR]
         - before[TKS_PAUSE_MAJOR];
}

static void
build_part (guint part, gpointer data)
{
  TksSchedule *self = data;

  if (part == 0 && self->has_histories)
    self->threads = tks_thread_histories_new (self->run);
  else if (part == 1)
    {
      lay_out_pauses (self);
      self->stoppers = find_stoppers (self->run);
      self->user_spans = tks_run_get_user_spans (self->run);
    }
}

TksSchedule *
tks_schedule_new (TksRun *run, gboolean with_histories)
{
  TksSchedule *self = g_atomic_rc_box_new0 (TksSchedule);

  self->run = g_object_ref (run);
  self->has_histories = with_histories;
  tks_run_both (build_part, self);
  return self;
}

TksSchedule *
tks_schedule_ref (TksSchedule *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_schedule (gpointer data)
{
  TksSchedule *self = data;

  tks_track_clear (&self->pauses);
  g_free (self->stoppers);
  tks_thread_histories_clear (&self->threads);
  g_object_unref (self->run);
}

void
tks_schedule_unref (TksSchedule *self)
{
  g_atomic_rc_box_release_full (self, clear_schedule);
}
