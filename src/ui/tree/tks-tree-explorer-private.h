#pragma once

#include "analysis/time/tks-functions.h"
#include "ui/source/tks-source-pane.h"
#include "ui/tree/tks-outline-view.h"
#include "ui/tree/tks-sandwich-view.h"
#include "ui/tree/tks-transforms.h"
#include "ui/tree/tks-tree-explorer.h"
#include "ui/widgets/tks-details.h"
#include "ui/widgets/tks-flame-view.h"

/* One question about the run, and its answer. */
typedef struct
{
  TksRun *run;
  TksQuery query;
  GRegex *pattern;
  TksGrouping grouping;
  gboolean takes_sketch;

  TksTree *tree; /* Given with the question if the query is the same as before. */
  TksMatches *matches;
  TksTable *table;
  guint32 *groups; /* For each frame, the subject of its row. */
} TksTreeAnalysis;

struct _TksTreeExplorer
{
  TksPage page;
  TksTreeOptions *options;

  GtkWidget *time_order_button;
  GtkWidget *source_buttons;
  GtkLabel *matches_label;
  GtkWidget *match_buttons;
  TksChipBar *chips;
  GtkStack *views;
  TksFlameView *flame; /* Holds the pick, whichever view is on show. */
  TksSandwichView *sandwich;
  TksOutlineView *outline;
  TksTableView *table;
  TksDetails *details;
  TksSourcePane *source;

  guint32 awaited_frame; /* To pick once it is shown; or TKS_NONE. */
  gboolean awaits_group; /* Any frame of its row will do. */
  TksTreeAnalysis shown;
};

/* Picks @node of the tree on show, or TKS_NONE, in every view. */
void tks_tree_explorer_pick (TksTreeExplorer *self, guint32 node);

gboolean tks_run_has_tree (const TksRun *run, TksTreeKind kind);

/* In tks-tree-actions.c. */
void tks_tree_explorer_add_shortcuts (GtkWidgetClass *widget_class);
void tks_tree_explorer_add_actions (TksTreeExplorer *self);

gboolean tks_tree_explorer_has_weights (TksTreeExplorer *self);

/* Enables what applies to the present source and pick. */
void tks_tree_explorer_update_actions (TksTreeExplorer *self);
