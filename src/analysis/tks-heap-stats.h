/* Figures of each heap bucket over a range of time. A census that does not list a bucket counts as
 * 0 bytes of it, and no census is invented at the start or the end. */
#pragma once

#include "analysis/tks-query.h"
#include "analysis/tks-report.h"

typedef struct
{
  gboolean is_listed; /* By any census in the range. */
  guint64 peak_bytes;
  guint64 at_peak_bytes; /* In the census with the largest total. */
  double mean_bytes;     /* Weighted by time, since censuses are unevenly spaced. */
  double growth; /* The least-squares slope, in bytes per second; NAN without a time span. */
} TksBucketStats;

typedef struct
{
  TksRun *run;
  TksRows censuses;
  const TksCensus *peak; /* NULL if there is no census in the range. */
  TksBucketStats *buckets;
  gsize n_listed;
} TksHeapStats;

/* The censuses within @range; all of them if their times are unknown. */
TksRows tks_heap_censuses_within (const TksHeap *heap, TksSpan range);

TksHeapStats *tks_heap_stats_new (TksRun *run, TksSpan range);
void tks_heap_stats_free (TksHeapStats *self);

/* A row's subject is its bucket. */
TksTable *tks_heap_table_new (const TksHeapStats *stats);

/* Adds the facts about the heap as a whole. */
void tks_heap_stats_report (const TksHeapStats *self, TksReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksHeapStats, tks_heap_stats_free)
