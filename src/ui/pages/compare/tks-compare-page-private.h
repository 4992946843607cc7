#pragma once

#include "analysis/compare/tks-comparison.h"
#include "ui/pages/compare/tks-compare-page.h"
#include "ui/pages/compare/tks-compare-side.h"
#include "ui/widgets/tks-area-view.h"
#include "ui/widgets/tks-flame-view.h"
#include "ui/widgets/tks-table-view.h"

typedef enum
{
  TKS_COMPARE_DIFFERENCE,
  TKS_COMPARE_FLAMES,
  TKS_COMPARE_HEAPS,
} TksCompareView;

/* A question, and its answer. What is already there is not worked out again. */
typedef struct
{
  TksRun *runs[TKS_N_SIDES];
  TksDiffQuery query;
  TksCompareView view;
  GRegex *pattern;

  TksPairing *pairing;
  TksComparison *comparison;
  TksTable *rows; /* NULL if the runs have nothing for the view. */
  TksMatches *matches;
  TksSeries *series[TKS_N_SIDES];
} TksCompareAnalysis;

struct _TksComparePage
{
  TksPage parent_instance;

  GtkBox *side_bar;
  GtkWidget *swap_button;
  GtkStack *states;
  GtkStack *views;
  GtkWidget *breadcrumb_bar;
  GtkBox *breadcrumbs;
  GtkEditable *search_entry;
  TksFlameView *difference;
  TksTableView *table;
  GtkBox *totals;
  GMenu *marker_menu;
  GMenuModel *frame_menu;

  TksCompareSide *sides[TKS_N_SIDES];
  TksFlameView *flames[TKS_N_SIDES];
  TksAreaView *areas[TKS_N_SIDES];
  GtkWidget *popover;
  GActionMap *actions;
  TksQuery query; /* It holds the transforms. */
  TksCompareAnalysis shown;
};

/* The flame graph that commands act on, or NULL if none is on show. */
TksFlameView *tks_compare_page_get_flame (TksComparePage *self);

/* In tks-compare-actions.c. */
void tks_compare_page_add_actions (TksComparePage *self);
void tks_compare_page_add_shortcuts (GtkWidgetClass *widget_class);
void tks_compare_page_name_sides (TksComparePage *self);
void tks_compare_page_list_markers (TksComparePage *self);
void tks_compare_page_remove_transform (TksComparePage *self, guint index);

/* In tks-compare-analysis.c. */
void tks_compare_analysis_clear (TksCompareAnalysis *self);
void tks_compare_page_ask (TksComparePage *self);
