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

/* A log has millions, so their times and threads are left in the messages. The runs of a live
 * stream share these, and a later one may be closing a span while an earlier one is read. So read
 * them with tks_user_spans_get(). */
typedef struct
{
  guint32 start; /* The index of its message. */
  guint32 stop;  /* Likewise; or TKS_NONE while it is open. Atomic. */
  guint32 key;
} TksSpanRecord;

/* What a start has in common with its stop. */
typedef struct
{
  guint32 name;
  guint32 module;
} TksSpanKey;

typedef TKS_COLUMN (TksSpanKey) TksSpanKeys;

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
  TksSpanKeys keys;
  const TksMarkers *messages;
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
  const TksMarker *start = &self->messages->at[record->start];
  const TksSpanKey *key = &self->keys.at[record->key];
  guint32 stop = (guint32) g_atomic_int_get (&record->stop);
  gboolean is_closed = stop < self->messages->len;

  return (
      TksUserSpan){ start->time_ns, is_closed ? self->messages->at[stop].time_ns : self->last_ns,
                    start->thread,  key->name,
                    is_closed,      key->module };
}

/* The spans that start with one of those @messages, or within @range. */
TksRows tks_user_spans_among (const TksUserSpans *self, TksRows messages);
TksRows tks_user_spans_within (const TksUserSpans *self, TksSpan range);
