/* The difference between the heap profiles of two runs, bucket by bucket. */

#pragma once

#include "analysis/compare/tks-tree-diff.h"
#include "analysis/heap/tks-heap-stats.h"

/* A bucket on each side, or TKS_NONE. */
typedef struct
{
  guint32 buckets[TKS_N_SIDES];
} TksBucketPair;

typedef struct
{
  TksHeapStats *stats[TKS_N_SIDES]; /* Of runs whose buckets have names that outlast a build. */
  TKS_COLUMN (TksBucketPair) pairs;
  TksTable *table;               /* Of peaks. A row's subject is one of the @pairs. */
  double unmatched[TKS_N_SIDES]; /* The share of mean residency that has no partner. */
} TksHeapDiff;

/* Whether both have censuses known to be in their ranges, and not of different breakdowns. */
gboolean tks_heaps_are_comparable (TksRun *const runs[TKS_N_SIDES], const TksDiffQuery *query);

void tks_heap_diff_init (TksHeapDiff *self, TksRun *const runs[TKS_N_SIDES],
                         const TksDiffQuery *query);
void tks_heap_diff_clear (TksHeapDiff *self);
