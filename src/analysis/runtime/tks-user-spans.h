/* The spans that a program marks with messages such as "START name" and "STOP name". */
#pragma once

#include "model/tks-run.h"

typedef struct
{
  guint64 start_ns;
  guint64 end_ns; /* The end of the log, if it was never stopped. */
  guint32 thread; /* The one that started it, or 0. */
  guint32 name;
  gboolean is_closed;
  guint32 module; /* Or TKS_NONE. */
} TksUserSpan;

/* The runs of a live stream share these, and a later one may be closing a span while an earlier one
 * is read. So read them with tks_user_spans_get(). */
typedef struct
{
  guint64 start_ns;
  guint64 end_ns;
  guint32 thread;
  guint32 name;
  guint32 module;
  guint closing_round; /* Atomic. 0 while it is open. */
} TksSpanRecord;

typedef TKS_COLUMN (TksSpanRecord) TksSpanRecords;

typedef struct
{
  char *text;     /* A GRefString. */
  TksTrack track; /* When any span of the name was open. Subjects are the spans' indices. */
} TksSpanName;

typedef struct
{
  TksSpanRecords spans;           /* By start. */
  TKS_COLUMN (TksSpanName) names; /* In order of first use. */
  TKS_COLUMN (char *) modules;    /* Likewise, as GRefStrings. */
  guint round;
  guint64 last_ns;
  GHashTable *buffers;
  TksCache *cache; /* Shared for as long as spans are only added and closed. */
} TksUserSpans;

/* A STOP ends the latest span with its text that its own thread started. Those that are then left
 * end the earliest span that is still open in any thread. They are paired when first asked for, and
 * the run keeps them. */
const TksUserSpans *tks_run_get_user_spans (const TksRun *run);

static inline TksUserSpan
tks_user_spans_get (const TksUserSpans *self, gsize index)
{
  const TksSpanRecord *record = &self->spans.at[index];
  guint round = (guint) g_atomic_int_get (&record->closing_round);
  gboolean is_closed = round > 0 && round <= self->round;

  return (TksUserSpan){ record->start_ns, is_closed ? record->end_ns : self->last_ns,
                        record->thread,   record->name,
                        is_closed,        record->module };
}
