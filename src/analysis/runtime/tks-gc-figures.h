/* The figures of +RTS -s that events can give, for any range of time. */
#pragma once

#include "analysis/shapes/tks-cell.h"
#include "analysis/shapes/tks-query.h"

typedef struct
{
  guint64 collections;
  guint64 parallel_collections;
  guint64 elapsed_ns;
  guint64 max_pause_ns;
} TksPauseFigures;

/* What the log cannot tell is TKS_UNKNOWN or NAN. */
typedef struct
{
  TksPauseFigures all;
  guint64 major_collections;
  guint64 allocated_bytes;
  guint64 copied_bytes;
  guint64 max_live_bytes;
  guint64 live_samples;
  guint64 max_slop_bytes;
  guint64 max_heap_bytes; /* A lower bound: a peak within a collection can go unrecorded. */
  double work_balance;
} TksGcFigures;

gboolean tks_runtime_has_gc (const TksRuntime *runtime);

/* The collections that start within @range, and the one that is under way when it begins. */
TksRows tks_collections_touching (const TksRuntime *runtime, TksSpan range);

/* A collection is counted where it starts. Of its time, a range has the part that lies within. */
TksGcFigures tks_gc_figures (const TksRun *run, TksSpan range);
TksPauseFigures tks_generation_figures (const TksRun *run, TksSpan range, guint generation);

/* The time within @range in which @cap ran no thread as it wrote the log; with TKS_NO_CAP, all
 * time spent on writing. */
guint64 tks_measure_flushes (const TksRuntime *runtime, guint16 cap, TksSpan range);

/* Fills in each counter's growth over @range. Returns FALSE if the log has no counters. */
gboolean tks_spark_figures (const TksRun *run, TksSpan range, guint64 counts[TKS_N_SPARK_COUNTERS]);

/* Likewise for one capability, adding to @counts. */
gboolean tks_capability_add_sparks (const TksRun *run, gsize cap, TksSpan range,
                                    guint64 counts[TKS_N_SPARK_COUNTERS]);

/* The headline of +RTS -s, and ThreadScope's total. */
static inline guint64
tks_sparks_total (const guint64 counts[TKS_N_SPARK_COUNTERS])
{
  return counts[TKS_SPARKS_CREATED] + counts[TKS_SPARKS_DUD] + counts[TKS_SPARKS_OVERFLOWED];
}
