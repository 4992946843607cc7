/* All that one file says about one run of a program.
 *
 * An importer fills it in. Once published it never changes, so any thread may read it, and its
 * tables are plain fields. Its text is valid UTF-8, and lives in @strings. */
#pragma once

#include "base/tks-strings.h"
#include "eventlog/tks-event-index.h"
#include "eventlog/tks-recorded.h"
#include "model/tks-heap.h"
#include "model/tks-info-tables.h"
#include "model/tks-problem.h"
#include "model/tks-profile.h"
#include "model/tks-program.h"
#include "model/tks-runtime.h"
#include "model/tks-ticky.h"
#include "snapshot/tks-graph.h"

typedef enum
{
  TKS_FORMAT_EVENTLOG,
  TKS_FORMAT_PROF,
  TKS_FORMAT_HP, /* Its times are CPU time outside GC. */
  TKS_FORMAT_SNAPSHOT,
  TKS_FORMAT_TICKY, /* The report of +RTS -r. */
} TksFormat;

/* Unpadded, as a log can have millions. */
typedef struct __attribute__ ((packed, aligned (4)))
{
  guint64 time_ns;
  const char *text;
  guint32 thread; /* That wrote it; 0 if the log does not say. */
} TksMarker;

typedef TKS_COLUMN (TksMarker) TksMarkers;

/* The two orders in which releases of ghc-stack-profiler write a stack. */
typedef enum
{
  TKS_DIALECT_AUTO, /* In a query: whichever the log was found to have. */
  TKS_DIALECT_A,    /* Leaf first: 0.1 and 0.2. */
  TKS_DIALECT_B,    /* Root first: 0.3 and later. */
  TKS_DIALECT_C, /* B with wider threads, as from 0.5 on. That is never in doubt, so it is read as
                    B. */
} TksDialect;

typedef struct
{
  TksDialect dialect;
  gboolean dialect_is_guessed; /* The bytes fit both. */
  gboolean has_wide_threads;   /* As from 0.5 on, which is otherwise B and is called C. */

  guint64 n_skipped;     /* Messages that are malformed, or pieces of no finished sample. */
  guint64 n_pre_release; /* Messages of versions that were never released. */
} TksStackFacts;

/* What the recorder says of the whole run. All zeros is a file that it did not write. */
typedef struct
{
  guint version;
  TksTriggerKind trigger;
  guint64 n_cut;
  guint64 n_unwalked;
  guint64 n_lost;
  gboolean has_totals;
  guint64 user_ns;
  guint64 system_ns;
  guint64 max_resident_bytes; /* 0 if unknown. */
} TksRecordingFacts;

/* Why addresses are left without a name. */
typedef enum
{
  TKS_NO_EXECUTABLE,
  TKS_OTHER_BUILD,
  TKS_NOT_IN_EXECUTABLE,
} TksNamelessCause;

/* What naming made of a run. */
typedef struct
{
  gboolean is_raw;
  guint n_nameless;
  TksNamelessCause cause;
  guint n_private;
  const char *executable; /* The names of the files that were used, or NULL. */
  const char *report;
} TksNameFacts;

#define TKS_TYPE_RUN (tks_run_get_type ())
G_DECLARE_FINAL_TYPE (TksRun, tks_run, TKS, RUN, GObject)

struct _TksRun
{
  GObject parent_instance;

  TksFormat format;

  TksCache *cache; /* Shared by the runs of one live stream; otherwise NULL. */
  GSList *buffers; /* Of the columns that were published to it. */
  TksStrings *strings;
  TksProgram program;
  TKS_COLUMN (TksProblem) problems; /* In file order. */

  guint64 n_events; /* Block markers are not counted. */
  guint64 n_unknown_events;
  guint64 first_ns; /* Of the earliest and the latest event; or the range that a slice declares. */
  guint64 last_ns;
  gboolean is_slice; /* Then it also has the events outside its range that the edges need. */
  TKS_COLUMN (TksSpan) gaps; /* In which nothing was logged, as between two connections. */

  TksProfile profiles[TKS_N_PROFILES];
  TksProfile *cost_centres; /* The first of those. */
  TksStackFacts stack_facts;
  TksRecordingFacts recording;
  TksNameFacts names;
  TksInfoTables info_tables; /* Only until it is named. */
  GPtrArray *retainer_sets;  /* The texts of a report, by number; or NULL. */
  TksHeap heap;
  TksTicky ticky;
  TksRuntime runtime;
  TksMarkers markers;        /* By time. */
  TksMarkers timing_markers; /* Those with which GHC times its own passes are set apart. */
  TksMarkers messages;       /* Of traceEvent and the runtime, by time. */
  TksEventIndex events;      /* Has a store only if the loader was asked to keep events. */
  TksGraph *graph;           /* Of a heap snapshot, which has nothing else; otherwise NULL. */
};

TksRun *tks_run_new (TksFormat format);

/* Starts a round of @publisher, whose buffers the run keeps. */
void tks_run_borrow_from (TksRun *self, TksPublisher *publisher);

/* @text is static and marked with N_(). What is returned may be added to until the next call. */
TksProblem *tks_run_add_problem (TksRun *self, guint64 offset, guint64 bytes_lost,
                                 const char *text);

/* Likewise, with @number for the %s in @text. */
TksProblem *tks_run_add_numbered_problem (TksRun *self, guint64 offset, guint64 bytes_lost,
                                          const char *text, guint64 number);

/* For the @fault of a byte reader, which made it stop early. */
TksProblem *tks_run_add_fault (TksRun *self, guint64 offset, guint64 bytes_lost,
                               const GError *fault);

/* Keeps the text in a field of @event. */
const char *tks_run_add_field (TksRun *self, const TksEvent *event, const char *field_name);
void tks_run_add_argument (TksRun *self, const char *argument, gssize length);

/* Whether it is what has come of a stream so far. The next run of that continues it. */
static inline gboolean
tks_run_is_growing (const TksRun *self)
{
  return self->cache != NULL;
}

gboolean tks_run_has_spans (const TksRun *self);

/* A report has totals alone, and a snapshot is of one instant. */
static inline gboolean
tks_run_has_time_axis (const TksRun *self)
{
  return self->format == TKS_FORMAT_EVENTLOG || self->format == TKS_FORMAT_HP;
}

/* From the program's start, or the log's if that is later, to the last event. Never empty. */
TksSpan tks_run_get_span (const TksRun *self);

/* The part of @range that lies within that span. Every figure is of this part. */
TksSpan tks_run_cover (const TksRun *self, TksSpan range);

/* Its length without the gaps: the whole that all shares of time are of. */
guint64 tks_run_get_elapsed (const TksRun *self, TksSpan range);

/* What @make works out from the run when it is first asked for by @key. The run keeps it. */
gconstpointer tks_run_derive (const TksRun *self, const char *key,
                              gpointer (*make) (const TksRun *), GDestroyNotify destroy);
