/* What each thread did from moment to moment, pieced together from all capabilities. */
#pragma once

#include "model/tks-run.h"

/* The subject of a running stretch is its capability. A stretch's detail is the status with which
 * the thread stopped: at its end if it is running, and else before it. */
typedef enum
{
  TKS_THREAD_RUNNING,
  TKS_THREAD_READY, /* In a run queue, or held up by a collection. */
  TKS_THREAD_FOREIGN,
  TKS_THREAD_ON_MVAR,
  TKS_THREAD_IN_STM,
  TKS_THREAD_ON_BLACK_HOLE,
  TKS_THREAD_ON_IO,
  TKS_THREAD_BLOCKED, /* For any other reason. */
  TKS_N_THREAD_STATES,
} TksThreadState;

typedef struct
{
  guint64 id; /* As wide as a time, so that it sorts as one. */
  TksTrack track;
} TksThreadHistory;

typedef TKS_COLUMN (TksThreadHistory) TksThreadHistoryColumn;

typedef struct
{
  TksThreadHistoryColumn by_id;
  GHashTable *buffers; /* Of tracks that are only published; or NULL. */
  TksScratch *shelf;
} TksThreadHistories;

/* A thread that has not finished stays as it is until the run's end. */
TksThreadHistories tks_thread_histories_new (const TksRun *run);
void tks_thread_histories_clear (TksThreadHistories *self);

typedef struct
{
  guint64 id;
  guint64 totals[TKS_MAX_STATES];
} TksThreadTime;

/* The time that each thread spends in each state within a range, by id. */
typedef struct
{
  TKS_COLUMN (TksThreadTime) threads;
  gboolean has_state[TKS_N_THREAD_STATES]; /* Anywhere in the run. */
} TksThreadTimes;

TksThreadTimes tks_thread_histories_measure (const TksThreadHistories *self, TksSpan range);

/* The same without histories. For a single range that takes half the time and no memory. */
TksThreadTimes tks_runtime_measure_threads (const TksRuntime *runtime, guint64 last_ns,
                                            TksSpan range);

/* Translated. */
const char *tks_thread_state_get_title (TksThreadState state);

/* Its label, or else its number. */
char *tks_thread_dup_name (const TksRuntime *runtime, guint32 id);
