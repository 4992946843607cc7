/* The spans that a program marks with the messages "START name" and "STOP name". */
#pragma once

#include "model/tks-run.h"

typedef struct
{
  guint64 start_ns;
  guint64 end_ns; /* The end of the log, if it was never stopped. */
  guint64 gc_ns;  /* Within it. The schedule fills this in. */
  guint32 thread; /* The one that started it, or 0. */
  guint32 name : 31;
  guint32 is_closed : 1;
} TksUserSpan;

typedef struct
{
  const char *text;
  TksTrack track; /* When any span of the name was open. Subjects are the spans' indices. */
} TksSpanName;

typedef struct
{
  TKS_COLUMN (TksUserSpan) spans; /* By start. */
  TKS_COLUMN (TksSpanName) names; /* In order of first use. */
} TksUserSpans;

/* A STOP ends the latest span of its name that its own thread started. Those that are then left
 * end the earliest span that is still open in any thread. */
TksUserSpans tks_user_spans_new (const TksRun *run);
void tks_user_spans_clear (TksUserSpans *self);
