/* One writer for each format, and what they share. */
#pragma once

#include "base/tks-text.h"
#include "export/tks-export.h"

gboolean tks_write_speedscope (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_folded (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_pprof (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_trace (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_html (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_picture (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_slice (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_csv (const TksExport *export, TksOutput *output, GError **error);
gboolean tks_write_chart_json (const TksExport *export, TksOutput *output, GError **error);

/* The export's query, with the heap as its source if the run has no other stacks. It borrows. */
TksQuery tks_export_get_tree_query (const TksExport *self);

/* The tree of @query; or for a snapshot, its dominators. */
TksTree *tks_export_make_tree (const TksExport *self, const TksQuery *query);
gboolean tks_export_has_sampled_stacks (const TksExport *self);

/* A cost centre is Module.label, and a sampled frame its module, a space and its name. */
void tks_export_append_frame_name (GString *name, const TksFrame *frame, gboolean is_sampled);

TksReport *tks_export_summarise (const TksExport *self);

/* Shortens the home folders in the paths of @text to ~, unless the export shows arguments. */
void tks_export_hide_homes (const TksExport *self, GString *text);

TksComparison *tks_export_compare (const TksExport *self);

/* All that one heap chart shows. */
typedef struct
{
  TksHeapStats *stats;
  TksSeries *series;
  TksMarkers markers;
  guint *colours;
  TksAreaContent content; /* It points into this. */
} TksHeapChart;

/* Returns how many there are: two for a @comparison, which are on one scale, and else one. */
guint tks_heap_charts_init (TksHeapChart charts[TKS_N_SIDES], const TksExport *export,
                            const TksComparison *comparison);
void tks_heap_chart_clear (TksHeapChart *self);
