#pragma once

#include "analysis/heap/tks-marker-filter.h"
#include "analysis/heap/tks-regroup.h"
#include "ui/pages/heap/tks-heap-flame.h"
#include "ui/pages/heap/tks-heap-page.h"
#include "ui/pages/heap/tks-ticky-view.h"
#include "ui/source/tks-source-pane.h"
#include "ui/widgets/tks-area-view.h"
#include "ui/widgets/tks-chip-bar.h"
#include "ui/widgets/tks-details.h"
#include "view/tks-heap-analysis.h"

typedef struct
{
  TksHeapAnalysis heap;
  TksTable *table; /* Given with the question, like the next, if its stats are. */
  TksTable *suspects;
} TksHeapAnswer;

struct _TksHeapPage
{
  TksPage page;
  TksHeapOptions *options;

  GtkWidget *view_buttons;
  GtkWidget *flame_button;
  GtkWidget *ticky_button;
  GtkStack *tools;
  GtkWidget *chart_tools;
  GtkLabel *title_label;
  GtkEditable *modules_entry;
  GtkEditable *include_entry;
  GtkEditable *exclude_entry;
  TksChipBar *chips;
  GtkStack *views;
  TksAreaView *chart;
  AdwBin *below_chart;
  TksTableView *table; /* NULL without a heap profile. */
  TksDetails *details;
  TksSourcePane *source;
  TksTickyView *ticky;
  TksHeapFlame *flame; /* Made when it is first wanted. */
  GMenu *grouping_menu;

  guint groupings; /* A bit for each that is on offer. */
  gboolean lacks_censuses;
  guint32 awaited_pick; /* A bucket of the run itself, to pick once it is shown; or TKS_NONE. */
  TksHeapAnswer shown;
};

/* Picks @bucket, or TKS_NONE, in the chart, the table and the details. */
void tks_heap_page_pick (TksHeapPage *self, guint32 bucket);

/* In tks-heap-analysis.c. */

void tks_heap_page_refresh_chart (TksHeapPage *self);
void tks_heap_page_refresh_rows (TksHeapPage *self);
void tks_heap_answer_clear (TksHeapAnswer *self);

/* In tks-heap-actions.c. */
void tks_heap_page_add_shortcuts (GtkWidgetClass *widget_class);
void tks_heap_page_offer_actions (TksHeapPage *self, const TksRun *run);
void tks_heap_page_add_actions (TksHeapPage *self);

/* In tks-heap-details.c. */
void tks_heap_page_show_details (TksHeapPage *self);
