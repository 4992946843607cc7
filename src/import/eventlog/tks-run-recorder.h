/* Pairs the RUN_THREAD and STOP_THREAD events of one capability. They are most of a large log, so
 * a worker pairs those within its block, and only what crosses a block's edge is left to the join.
 */
#pragma once

#include "eventlog/tks-event-names.h"
#include "eventlog/tks-event.h"
#include "model/tks-runtime.h"

/* All zeros is a capability that runs nothing. */
typedef struct
{
  TksStretch run;
  gboolean is_running;
} TksRunRecorder;

/* @status is 0 if the end of the run was lost. */
static inline void
tks_run_recorder_stop (TksRunRecorder *self, TksTrack *runs, guint64 time_ns, guint status)
{
  if (!self->is_running)
    return;
  self->run.end_ns = MAX (time_ns, self->run.start_ns);
  self->run.detail = (guint8) MIN (status, TKS_MAX_DETAIL);
  self->is_running = FALSE;
  tks_track_insert (runs, &self->run);
}

/* Takes an event that starts, stops, creates or wakes a thread. */
static inline void
tks_run_recorder_add (TksRunRecorder *self, TksThreadTracks *tracks, const TksEventTypes *types,
                      const TksEvent *event)
{
  TksStretch instant = { event->time_ns, event->time_ns, tks_read_u32 (event->payload) };

  if (event->id == TKS_EVENT_RUN_THREAD)
    {
      tks_run_recorder_stop (self, &tracks->runs, event->time_ns, 0);
      *self = (TksRunRecorder){ instant, TRUE };
    }
  else if (event->id == TKS_EVENT_STOP_THREAD)
    tks_run_recorder_stop (self, &tracks->runs, event->time_ns,
                           tks_stop_status_normalise (types, tks_read_u16 (event->payload + 4)));
  /* A wake-up is written where it is sent, and again where it takes effect. */
  else if (event->id != TKS_EVENT_THREAD_WAKEUP || tks_read_u16 (event->payload + 4) == event->cap)
    tks_track_insert (&tracks->wakeups, &instant);
}

static inline guint32
tks_run_recorder_get_thread (const TksRunRecorder *self)
{
  return self->is_running ? self->run.subject : 0;
}
