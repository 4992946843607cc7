/* Real logs from the fixtures, and the same events in other blocks. */
#pragma once

#include "model/tks-run.h"

typedef struct
{
  guint64 time_ns;
  gsize start;
  gsize length;
  guint16 id;
  guint16 cap;
} TksRawEvent;

/* A log, and where each of its events lies. */
typedef struct
{
  TksByteColumn bytes;
  gsize header_length;
  TKS_COLUMN (TksRawEvent) events;
} TksTestLog;

TksTestLog tks_test_log_read (const char *name);
void tks_test_log_clear (TksTestLog *self);

/* The first @n_events, in blocks of at most @max_block events. The capabilities take turns at
 * random, and each keeps its own order. */
TksTestLog tks_test_log_split (const TksTestLog *log, gsize n_events, int max_block, GRand *random);

/* All events as if every capability were flushed each @period_ns. */
TksTestLog tks_test_log_flush (const TksTestLog *log, guint64 period_ns);

/* On one thread, in one piece. NULL if it is refused. */
TksRun *tks_test_load (const guint8 *data, gsize length);

/* Either may be NULL. */
void tks_assert_same_run (const TksRun *a, const TksRun *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksTestLog, tks_test_log_clear)
