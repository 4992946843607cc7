/* What follows from a log's scheduler and GC events once all capabilities are taken together. It is
 * worked out once for a run. Reference-counted, and never changed. */
#pragma once

#include "analysis/runtime/tks-thread-history.h"
#include "analysis/runtime/tks-user-spans.h"

/* The states of the track of pauses, whose subjects are the collections' indices. */
typedef enum
{
  TKS_PAUSE_MINOR,
  TKS_PAUSE_MAJOR,
  TKS_PAUSE_WAITING, /* For the capabilities to stop. */
  TKS_N_PAUSE_STATES,
} TksPauseState;

/* The last capability to stop for a collection, and the thread that it ran until then, or 0. */
typedef struct
{
  guint64 time_ns;
  guint32 thread;
  guint16 cap;
} TksStopper;

typedef struct
{
  TksRun *run;
  TksTrack pauses;
  TksStopper *stoppers; /* For each collection. */
  gboolean has_histories;
  TksThreadHistories threads;

  const TksUserSpans *user_spans;
} TksSchedule;

/* Whether there is anything to work out. */
gboolean tks_run_has_schedule (const TksRun *run);

/* The histories of the threads are most of its cost, and a report does without them. */
TksSchedule *tks_schedule_new (TksRun *run, gboolean with_histories);
TksSchedule *tks_schedule_ref (TksSchedule *self);
void tks_schedule_unref (TksSchedule *self);

/* The time spent collecting from @start_ns to @end_ns. @pauses reads the track of pauses, and is
 * left at the start, so one reader serves all the spans in turn. */
guint64 tks_measure_collecting (TksTrackReader *pauses, guint64 start_ns, guint64 end_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksSchedule, tks_schedule_unref)
