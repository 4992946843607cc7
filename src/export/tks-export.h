/* One writer for each format, and what they share. */
#pragma once

#include "base/tks-output.h"
#include "chart/area/tks-area-layout.h"
#include "view/tks-view.h"

gboolean tks_write_speedscope (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_folded (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_pprof (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_trace (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_html (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_flame (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_heap_chart (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_thumbnail (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_slice (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_csv (const TksView *view, TksOutput *output, GError **error);
gboolean tks_write_chart_json (const TksView *view, TksOutput *output, GError **error);

/* The view's query, or that for the heap if the run has no other stacks. It borrows. */
TksQuery tks_export_get_tree_query (const TksView *view);

/* The tree of @query; or for a snapshot, its dominators. */
TksTree *tks_export_make_tree (const TksView *view, const TksQuery *query);

gboolean tks_export_has_sampled_stacks (const TksView *view);

/* A cost centre is Module.label, and a sampled frame its module, a space and its name. */
void tks_export_append_frame_name (GString *name, const TksFrame *frame, gboolean is_sampled);

/* Shortens the home folders in the paths of @text to ~, unless the view shows arguments. */
void tks_export_hide_homes (const TksView *view, GString *text);

/* Closes a list of JSON in which each value was written with a comma after it. */
void tks_export_end_list (GString *text, const char *next);

/* All that one heap chart shows. */
typedef struct
{
  TksHeapAnalysis heap;
  TksAreaContent content; /* It points into that, and owns its colours. */
} TksHeapChart;

/* Returns how many there are: two for a @comparison, which are on one scale, and else one. */
guint tks_heap_charts_init (TksHeapChart charts[TKS_N_SIDES], const TksView *view,
                            const TksComparison *comparison);
void tks_heap_chart_clear (TksHeapChart *self);
