/* Turns a file into a run. The window and the command line both load through here. */
#pragma once

#include "base/tks-progress.h"
#include "model/tks-run.h"

/* Events can be read again only if they are kept, which copies input that cannot seek. */
typedef enum
{
  TKS_KEEP_TABLES,
  TKS_KEEP_TABLES_AND_EVENTS,
  TKS_KEEP_EVENTS, /* With markers and problems, in memory that hardly grows with the log. */
} TksKeep;

/* All zeros gives the defaults. */
typedef struct
{
  TksProgress *progress;
  TksKeep keeps;
  guint n_threads;      /* 0 is one for each core. */
  gsize batch_bytes;    /* What a thread takes at a time. It never changes the result. */
  gboolean was_stopped; /* It is a stream that the user has ended, so it lacks an end marker. */
} TksLoadOptions;

/* These block. Damaged input gives a run with problems; only input with nothing to give fails. */
TksRun *tks_load_stream (GInputStream *stream, const TksLoadOptions *options,
                         GCancellable *cancellable, GError **error);
TksRun *tks_load_file (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
                       GError **error);

/* Has either a @run or an @error. */
typedef void (*TksLoaded) (gpointer owner, TksRun *run, const GError *error);

/* Loads in a worker thread. Once cancelled, it never calls @loaded, so @owner may go. */
void tks_load_file_async (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
                          TksLoaded loaded, gpointer owner);
