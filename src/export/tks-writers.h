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
