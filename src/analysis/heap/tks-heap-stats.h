/* Figures of each heap bucket over a range of time. A census that does not list a bucket counts as
 * 0 bytes of it, and no census is invented at the start or the end. Reference-counted, and never
 * changed. */
#pragma once

#include "analysis/heap/tks-groups.h"
#include "analysis/heap/tks-leak.h"
#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"

/* What needs a span of time is NAN without one. */
typedef struct
{
  guint32 n_listings; /* By the censuses in the range. */
  guint64 least_bytes;
  guint64 peak_bytes;
  guint64 at_peak_bytes; /* In the census with the largest total. */
  double mean_bytes;     /* Weighted by time, since censuses are unevenly spaced. */
  double deviation;      /* Likewise. */
  double growth; /* The least-squares slope in bytes per second; of a suspect, while it grows. */
  double fit;    /* That line's R²; NAN also for a bucket that never changes. */
} TksBucketStats;

typedef struct
{
  TksRun *run;
  const TksHeap *heap; /* The run's own, or that of some groups. */
  GObject *owner;      /* Of that. */
  TksCache *cache;
  TksRows censuses;
  double span_s;         /* From the first of them to the last. */
  const TksCensus *peak; /* NULL if there is no census in the range. */
  TksBucketStats *buckets;
  gsize n_listed;
  TksLeak leak;
} TksHeapStats;

/* The censuses within @range; all of them if their times are unknown. */
TksRows tks_heap_censuses_within (const TksHeap *heap, TksSpan range);

/* The census nearest to a time. There must be one. */
gsize tks_heap_find_census (const TksHeap *heap, guint64 time_ns);

/* @groups may be NULL. */
TksHeapStats *tks_heap_stats_new (TksRun *run, TksGroups *groups, TksSpan range);
TksHeapStats *tks_heap_stats_ref (TksHeapStats *self);
void tks_heap_stats_unref (TksHeapStats *self);

/* The start of an entry of something that follows the shape of a whole range, and so cannot be
 * added to. While a large run grows, it is redone only now and then. */
typedef struct
{
  TksCacheEntry entry;
  gboolean is_due;
  gsize n_entries; /* Of the censuses that it was made from. */
  gsize n_later_entries;
} TksThrottled;

gpointer tks_heap_stats_take_throttled (const TksHeapStats *self, const TksCacheEntryKind *kind);

/* Adds the facts about the heap as a whole. */
void tks_heap_stats_report (const TksHeapStats *self, TksReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksHeapStats, tks_heap_stats_unref)
