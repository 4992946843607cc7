/* What the pages of a snapshot share: a picked closure, the pane that describes it, its
 * actions, and, for those that have them, a flame graph of paths with lists below it. */
#pragma once

#include "analysis/snapshot/tks-path-tree.h"
#include "ui/pages/tks-page.h"
#include "ui/source/tks-source-pane.h"
#include "ui/tree/tks-outline-view.h"
#include "ui/widgets/tks-details.h"
#include "ui/widgets/tks-flame-view.h"

/* A table of closures in the window has no more rows than this. */
#define TKS_MAX_LISTED_CLOSURES 1000

#define TKS_TYPE_SNAPSHOT_PAGE (tks_snapshot_page_get_type ())
#define TKS_SNAPSHOT_PAGE(page) \
  G_TYPE_CHECK_INSTANCE_CAST (page, TKS_TYPE_SNAPSHOT_PAGE, TksSnapshotPage)
#define TKS_SNAPSHOT_PAGE_GET_CLASS(page) \
  G_TYPE_INSTANCE_GET_CLASS (page, TKS_TYPE_SNAPSHOT_PAGE, TksSnapshotPageClass)

typedef struct
{
  TksPage page;

  /* Every template has these. */
  TksDetails *details;
  TksSourcePane *source;
  TksTableView *closure_view;

  /* Those with paths have these too. */
  TksFlameView *flame;
  TksOutlineView *outline;
  GtkStack *lists;

  TksTable *closures; /* In @closure_view, if its rows lead to closures. */
  TksPathTree *paths;
  gboolean leads_with_tree;   /* As its main list. */
  gboolean has_foreign_paths; /* Their examples are not of the tab's graph. */
  TksMatches *matches;
  guint32 picked; /* A node of the tab's graph, or TKS_NONE. */
} TksSnapshotPage;

typedef struct
{
  TksPageClass parent_class;

  /* Fills the details while no closure is picked. */
  void (*describe) (TksSnapshotPage *self);

  /* Optional. Adds to the details of a picked closure. */
  void (*add_details) (TksSnapshotPage *self);
} TksSnapshotPageClass;

GType tks_snapshot_page_get_type (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksSnapshotPage, g_object_unref)

/* @name is that of a file in this folder. */
void tks_snapshot_page_class_set_template (gpointer klass, const char *name);

/* Call it from the instance's init. */
void tks_snapshot_page_init_template (gpointer page);

TksGraph *tks_snapshot_page_get_graph (gpointer page);

/* Shows a table of closures. A worker must have found the graph's dominators by now. */
void tks_snapshot_page_set_closures (gpointer page, TksTable *table);

/* Describes @node, which may be TKS_NONE. */
void tks_snapshot_page_pick (gpointer page, guint32 node);

/* Fills the details. @section and @location may be NULL. */
void tks_snapshot_page_show_card (gpointer page, const char *title, const TksSection *section,
                                  const char *location);

/* The pages with paths. */
void tks_snapshot_page_class_bind_paths (gpointer klass);
void tks_snapshot_page_init_paths (gpointer page);
void tks_snapshot_page_follow_options (TksPage *page);
void tks_snapshot_page_set_paths (gpointer page, TksPathTree *paths);
