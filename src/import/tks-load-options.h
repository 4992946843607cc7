/* What the loader passes on to each importer. */
#pragma once

#include "base/tks-progress.h"
#include "import/names/tks-naming.h"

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
  guint n_threads;   /* 0 is one for each core. */
  gsize batch_bytes; /* What a thread takes at a time. It never changes the result. */
  TksNameSources names;
  gboolean is_companion; /* A report may then have nothing but retainer sets. */
  gboolean was_stopped;  /* It is a stream that the user has ended, so it lacks an end marker. */
} TksLoadOptions;
