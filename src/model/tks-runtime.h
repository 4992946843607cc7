/* What the runtime system did: collections, memory, and when each capability ran Haskell code. */
#pragma once

#include "base/tks-id-map.h"
#include "model/tks-track.h"

#define TKS_UNKNOWN_GENERATION G_MAXUINT16

typedef struct
{
  guint64 time_ns;
  guint64 bytes;
} TksReading;

/* By time. */
typedef TKS_COLUMN (TksReading) TksGauge;

/* Before GHC 7.6 only its span is known, and its generation is TKS_UNKNOWN_GENERATION. */
typedef struct
{
  guint64 start_ns;
  guint64 end_ns;
  guint64 requested_ns; /* From here to its start, it waited for the capabilities to stop. */
  guint64 copied_bytes;
  guint64 slop_bytes;
  guint64 balanced_bytes; /* The part of what was copied that parallel workers shared evenly. */
  guint16 generation;
  guint16 n_workers;
  guint16 cap; /* The one that led it. */
} TksCollection;

typedef enum
{
  TKS_SPARKS_CREATED,
  TKS_SPARKS_DUD,
  TKS_SPARKS_OVERFLOWED,
  TKS_SPARKS_CONVERTED,
  TKS_SPARKS_GCD,
  TKS_SPARKS_FIZZLED,
  TKS_SPARKS_REMAINING, /* A level. The others are running totals. */
  TKS_N_SPARK_COUNTERS,
} TksSparkCounter;

typedef struct
{
  guint64 time_ns;
  guint64 counts[TKS_N_SPARK_COUNTERS];
} TksSparkReading;

/* The states of a capability within a collection. */
typedef enum
{
  TKS_GC_WORKING,
  TKS_GC_WAITING, /* For the others to stop, or for work. */
  TKS_N_GC_STATES,
} TksGcState;

/* The detail of the stretch with which a capability begins its part in a collection. */
#define TKS_JOINS_COLLECTION 1

/* The states of the non-moving collector's track. */
typedef enum
{
  TKS_PHASE_MARKING,
  TKS_PHASE_SYNCING, /* The only one that stops the program. */
  TKS_PHASE_SWEEPING,
  TKS_N_PHASES,
} TksNonmovingPhase;

/* The subject of each stretch is the id of a thread. */
typedef struct
{
  TksTrack runs;    /* The detail is the status with which it stopped, or 0. */
  TksTrack wakeups; /* Instants at which it joined the run queue. */
} TksThreadTracks;

#define TKS_THREAD_TRACKS_INIT \
  {                            \
    .runs.n_states = 1         \
  }

typedef struct
{
  TksThreadTracks threads;
  TksTrack gc;
  TksGauge allocated;                  /* A running total. */
  TKS_COLUMN (TksSparkReading) sparks; /* By time, before and after each change. */
} TksCapability;

typedef struct
{
  guint32 id;
  const char *label; /* The latest, or NULL. */
  guint64 labelled_ns;
} TksThread;

/* The runtime wrote one of its buffers of events to the log. */
typedef struct
{
  TksSpan span;
  guint16 cap;
  gboolean stops_thread; /* The capability was running one, and its run is cut here. */
} TksFlush;

typedef struct
{
  TKS_COLUMN (TksCapability) caps;
  TKS_COLUMN (TksThread) threads;
  TksIdMap thread_indices;                /* By id. */
  TKS_COLUMN (TksCollection) collections; /* By start. */
  TksTrack nonmoving;
  TksScratch *shelf;             /* Of the capabilities' tracks; or NULL. */
  TKS_COLUMN (TksFlush) flushes; /* By start. */
  guint n_generations;
  guint64 nursery_bytes; /* Of each capability, as -A sets it; 0 if unknown. */
  gboolean lacks_start;  /* The log begins mid-run, so running totals count from their first. */
  gboolean has_exited;
  gboolean has_gc_statistics; /* GHC 7.6 and later. */
  gboolean has_work_balance;  /* GHC 8.4 and later. */

  TksGauge live;        /* After each major collection. */
  TksGauge live_in_run; /* Borrows those, less the one at exit, when all has been let go. */
  TksGauge heap_size;   /* Taken from the system, after each collection. */
  TksGauge blocks_size; /* In use, after each collection. GHC 9.2 and later. */
  TksGauge peak_size;   /* Taken from the system, within each major collection. 9.2 and later. */
} TksRuntime;

void tks_runtime_clear (TksRuntime *self);

/* Adds capabilities as needed. The pointer holds until the next call. */
TksCapability *tks_runtime_ensure_cap (TksRuntime *self, guint16 cap);

typedef enum
{
  TKS_GAUGE_LIVE,
  TKS_GAUGE_BLOCKS,
  TKS_GAUGE_HEAP,
  TKS_N_GAUGES,
} TksGaugeKind;

static inline const TksGauge *
tks_runtime_get_gauge (const TksRuntime *self, TksGaugeKind kind)
{
  return (const TksGauge *[]){ &self->live, &self->blocks_size, &self->heap_size }[kind];
}

/* A line to the reading at exit would show a drain that never happened. */
static inline const TksGauge *
tks_runtime_get_drawn_gauge (const TksRuntime *self, TksGaugeKind kind)
{
  return kind == TKS_GAUGE_LIVE ? &self->live_in_run : tks_runtime_get_gauge (self, kind);
}

/* To be called now and then while they grow. */
void tks_runtime_shelve_tracks (TksRuntime *self);

/* Whether the log says when threads ran. */
gboolean tks_runtime_has_runs (const TksRuntime *self);

/* Returns the index of a thread, which is added if it is new. */
guint32 tks_runtime_intern_thread (TksRuntime *self, guint32 id);

/* NULL if the thread has no label. */
const char *tks_runtime_get_thread_label (const TksRuntime *self, guint32 id);

static inline TksSpan
tks_collection_get_span (const TksCollection *self)
{
  return (TksSpan){ self->start_ns, self->end_ns };
}

static inline gboolean
tks_runtime_is_major (const TksRuntime *self, const TksCollection *collection)
{
  return collection->generation + 1U == self->n_generations;
}
