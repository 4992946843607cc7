/* From a run and the heap's options to its figures and its chart. */
#pragma once

#include "view/tks-view.h"

typedef struct
{
  TksRun *run;
  TksSpan range;
  TksHeapOptions *options;

  TksGroups *groups; /* NULL if the buckets stay as they are. */
  TksHeapStats *stats;
  TksSeries *series;
  TksMarkers markers;
  gboolean is_for_window; /* Whose legend leaves out the bands that are too thin to see. */
} TksHeapAnalysis;

/* Works nothing out yet. It keeps what still holds of @earlier, which may be NULL. */
TksHeapAnalysis tks_heap_analysis_new (TksRun *run, TksSpan range, TksHeapOptions *options,
                                       const TksHeapAnalysis *earlier);
void tks_heap_analysis_clear (TksHeapAnalysis *self);

gboolean tks_heap_analysis_has_same_grouping (const TksHeapAnalysis *self,
                                              const TksHeapAnalysis *other);

/* Fills in the stats; or those, the series and the markers. */
void tks_heap_analysis_measure (TksHeapAnalysis *self);
void tks_heap_analysis_chart (TksHeapAnalysis *self);

/* The chart of @view; with a @comparison, that of one @side. */
TksHeapAnalysis tks_view_chart_heap (const TksView *view, const TksComparison *comparison,
                                     TksSide side);

/* What options call a bucket: its name, and a number if an earlier one has that too. */
char *tks_heap_dup_key (const TksHeap *heap, guint32 bucket);

/* By that, or by its label. Returns TKS_NONE if there is none. */
guint32 tks_heap_find_key (const TksHeap *heap, const char *key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksHeapAnalysis, tks_heap_analysis_clear)
