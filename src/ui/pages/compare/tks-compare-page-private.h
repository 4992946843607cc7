#pragma once

#include "analysis/compare/tks-comparison.h"
#include "ui/pages/compare/tks-compare-page.h"
#include "ui/pages/compare/tks-compare-side.h"
#include "ui/source/tks-source-pane.h"
#include "ui/tree/tks-transforms.h"
#include "ui/widgets/tks-area-view.h"
#include "ui/widgets/tks-flame-view.h"
#include "view/tks-heap-analysis.h"

/* A question, and its answer. What is already there is not worked out again. */
typedef struct
{
  TksRun *runs[TKS_N_SIDES];
  TksView view;
  TksCompareView charts;
  GRegex *pattern;

  TksComparison *comparison;
  TksReport *report; /* Unless the comparison is the one on show. */
  TksTable *rows;    /* NULL if the runs have nothing for those charts. */
  TksMatches *matches;
  TksHeapAnalysis heaps[TKS_N_SIDES];
} TksCompareAnalysis;

struct _TksComparePage
{
  TksPage page;
  TksCompareOptions *options;

  GtkWidget *outcome;
  GtkLabel *verdict_label;
  GtkLabel *causes_label;
  GtkLabel *key_label;
  AdwStatusPage *failure_page;
  GtkBox *histograms;
  TksSourcePane *source;
  GtkWidget *swap_button;
  GtkStack *states;
  GtkStack *views;
  TksChipBar *chips;
  TksFlameView *difference;
  GtkBox *totals;
  GMenu *marker_menu;

  TksCompareSide *sides[TKS_N_SIDES];
  TksFlameView *flames[TKS_N_SIDES];
  TksAreaView *areas[TKS_N_SIDES];

  TksCompareAnalysis shown;
  gboolean is_following; /* The options, which the sides can change meanwhile. */
};

/* The flame graph that commands act on, or NULL if none is on show. */
TksFlameView *tks_compare_page_get_flame (TksComparePage *self);

/* In tks-compare-actions.c. */
void tks_compare_page_add_actions (TksComparePage *self);
void tks_compare_page_add_shortcuts (GtkWidgetClass *widget_class);

void tks_compare_page_list_markers (TksComparePage *self);

/* In tks-compare-analysis.c. */
void tks_compare_analysis_clear (TksCompareAnalysis *self);
TksView tks_compare_page_dup_view (TksComparePage *self);
void tks_compare_page_ask (TksComparePage *self);
void tks_compare_page_show_histograms (TksComparePage *self);
