/* The difference between the heap profiles of two runs, bucket by bucket. */

#pragma once

#include "analysis/compare/tks-diff-query.h"
#include "analysis/compare/tks-estimate.h"
#include "analysis/heap/tks-heap-stats.h"
#include "analysis/heap/tks-regroup.h"

typedef struct
{
  TksBucket bucket;             /* Only its texts. */
  guint32 buckets[TKS_N_SIDES]; /* In the first run of each side, or TKS_NONE. */
  gboolean is_present[TKS_N_SIDES];
  TksMoments peaks[TKS_N_SIDES];  /* As they are shown. */
  double peak_bytes[TKS_N_SIDES]; /* This and the next are summed over the runs. */
  double mean_bytes[TKS_N_SIDES];
  TksEstimate estimate;
} TksBucketPair;

/* What only one side records cannot tell buckets apart. */
typedef struct
{
  gboolean has_whole_stacks; /* An .hp file cuts them, and names no modules. */
  gboolean has_info_tables;
  TksGrouper grouper;
} TksHeapDetail;

typedef struct
{
  TksHeapStats *stats[TKS_N_SIDES]; /* Of the first runs, with names that outlast a build. */
  TksHeapDetail detail;
  TksCellType type;
  TksStrings *strings;
  GHashTable *indices; /* Of the pairs, by stable key. */
  TKS_COLUMN (TksBucketPair) pairs;
  guint n_runs[TKS_N_SIDES];

  /* Once it is finished. */
  TksTable *table;               /* Of peaks. A row's subject is one of the @pairs. */
  double unmatched[TKS_N_SIDES]; /* The share of mean residency that the other side lacks. */
} TksHeapDiff;

/* Whether both have censuses known to be in their ranges, and not of different breakdowns. */
gboolean tks_heaps_are_comparable (TksRun *const runs[TKS_N_SIDES], const TksDiffQuery *query);

void tks_heap_diff_init (TksHeapDiff *self, TksRun *const runs[TKS_N_SIDES],
                         const TksDiffQuery *query);

/* Returns FALSE if @run lacks such censuses. */
gboolean tks_heap_diff_add (TksHeapDiff *self, TksSide side, TksRun *run, TksSpan range);
void tks_heap_diff_finish (TksHeapDiff *self);
void tks_heap_diff_clear (TksHeapDiff *self);
