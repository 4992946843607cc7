/* A log that is joined a few blocks at a time, as a live one is, but on the caller's thread. */
#pragma once

#include "import/eventlog/tks-eventlog-join.h"

typedef struct
{
  const guint8 *data;
  gsize length;
  TksSplitter splitter;
  TksDecoder *decoder;
  TksJoin join;
  TksPublisher publisher;
} TksGrowingLog;

void tks_growing_log_init (TksGrowingLog *self, gconstpointer data, gsize length);
void tks_growing_log_clear (TksGrowingLog *self);

/* Joins up to @n_parts more parts. Returns FALSE if none was left. */
gboolean tks_growing_log_extend (TksGrowingLog *self, int n_parts);

/* Holds back the last @lag_ns. */
TksRun *tks_growing_log_preview (TksGrowingLog *self, guint64 lag_ns);

/* Takes a live run's caches away, so that it is analysed from its start as a file is. */
void tks_run_forget_entries (TksRun *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksGrowingLog, tks_growing_log_clear)
