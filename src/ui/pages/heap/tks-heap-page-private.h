#pragma once

#include "analysis/heap/tks-marker-filter.h"
#include "analysis/heap/tks-regroup.h"
#include "ui/pages/heap/tks-heap-flame.h"
#include "ui/pages/heap/tks-heap-page.h"
#include "ui/pages/heap/tks-ticky-view.h"
#include "ui/source/tks-source-pane.h"
#include "ui/widgets/tks-actions.h"
#include "ui/widgets/tks-area-view.h"
#include "ui/widgets/tks-details.h"
#include "ui/widgets/tks-table-view.h"

typedef enum
{
  TKS_HEAP_VIEW_CHART,
  TKS_HEAP_VIEW_FLAME,
  TKS_HEAP_VIEW_TICKY,
} TksHeapView;

/* One question about the heap, and its answer. */
typedef struct
{
  TksRun *run;
  TksRegrouping regrouping;
  char *modules;
  TksSpan range;
  TksBandOptions bands;
  TksMarkerFilter marker_filter;

  /* Given with the question where they are the same as before. */
  TksRun *regrouped;
  TksRun *marked; /* In its place after a new run: that whose buckets the marks are of. */
  TksHeapStats *stats;
  TksTable *table;
  TksTable *suspects;

  TksSeries *series;
  TksMarkers markers;
} TksHeapAnalysis;

struct _TksHeapPage
{
  TksPage parent_instance;

  GtkWidget *view_buttons;
  GtkWidget *flame_button;
  GtkWidget *ticky_button;
  GtkStack *tools;
  GtkWidget *chart_tools;
  GtkLabel *title_label;
  GtkEditable *modules_entry;
  GtkEditable *include_entry;
  GtkEditable *exclude_entry;
  GtkEditable *search_entry;
  GtkWidget *mark_bar;
  GtkBox *mark_chips;
  GtkStack *views;
  TksAreaView *chart;
  AdwBin *below_chart;
  TksTableView *table; /* NULL without a heap profile. */
  TksDetails *details;
  TksSourcePane *source;
  TksTickyView *ticky;
  TksHeapFlame *flame; /* Made when it is first wanted. */
  GMenu *grouping_menu;
  GMenuModel *band_menu;
  GtkWidget *popover;

  GActionMap *actions;
  guint groupings; /* A bit for each that is on offer. */
  gboolean has_censuses;
  TksIdMap marks; /* A TksBandMark for each bucket of @shown that has one. */
  double fixed_top_bytes;
  guint32 awaited_pick; /* A bucket of the run itself, to pick once it is shown; or TKS_NONE. */
  TksHeapAnalysis shown;
};

/* Picks @bucket, or TKS_NONE, in the chart, the table and the details. */
void tks_heap_page_pick (TksHeapPage *self, guint32 bucket);

/* In tks-heap-analysis.c. */

void tks_heap_page_refresh_chart (TksHeapPage *self);
void tks_heap_page_refresh_rows (TksHeapPage *self);
void tks_heap_analysis_clear (TksHeapAnalysis *analysis);
gboolean tks_heap_analysis_has_same_grouping (const TksHeapAnalysis *a, const TksHeapAnalysis *b);

/* In tks-heap-actions.c. */
void tks_heap_page_add_shortcuts (GtkWidgetClass *widget_class);
void tks_heap_page_offer_actions (TksHeapPage *self, const TksRun *run);
void tks_heap_page_read_options (TksHeapPage *self, TksHeapAnalysis *question);
void tks_heap_page_read_style (TksHeapPage *self, TksAreaContent *content);
void tks_heap_page_read_chart_options (TksHeapPage *self, TksExport *export);
void tks_heap_page_show_marks (TksHeapPage *self);

/* In tks-heap-details.c. */
void tks_heap_page_show_details (TksHeapPage *self);
