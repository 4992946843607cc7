#include "analysis/snapshot/tks-closure-table.h"
#include "ui/pages/snapshot/tks-snapshot-pages.h"

#include <glib/gi18n.h>

struct _TksDominatorsPage
{
  TksSnapshotPage parent_instance;
};

G_DEFINE_FINAL_TYPE (TksDominatorsPage, tks_dominators_page, TKS_TYPE_SNAPSHOT_PAGE)

typedef struct
{
  TksGraph *graph;
  TksPathTree *tree;
  TksTable *largest;
} Request;

static void
find_dominators (Request *request)
{
  g_autoptr (TksClosureSet) all = tks_closure_set_new (request->graph);

  tks_closure_set_add_all (all);
  request->tree = tks_dominator_tree_new (request->graph);
  request->largest = tks_closure_table_new (all, TKS_MAX_LISTED_CLOSURES);
}

static void
show_dominators (gpointer self, const Request *request)
{
  tks_snapshot_page_set_closures (self, request->largest);
  tks_snapshot_page_set_paths (self, request->tree);
}

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->tree, tks_path_tree_unref);
  g_clear_pointer (&request->largest, tks_table_unref);
  g_object_unref (request->graph);
}

static const TksJobKind dominators_job = { TKS_JOB_STEPS (Request, find_dominators, show_dominators,
                                                          clear_request) };

static void
tks_dominators_page_refresh (TksPage *page)
{
  Request request = { g_object_ref (tks_snapshot_page_get_graph (page)) };
  tks_job_submit (page, &dominators_job, &request);
}

static void
tks_dominators_page_describe (TksSnapshotPage *self)
{
  g_autoptr (TksReport) report = tks_report_new ();

  tks_report_begin_section (report, NULL, NULL);
  tks_report_graph (report, tks_snapshot_page_get_graph (self));
  tks_snapshot_page_show_card (self, _ ("Whole heap"), report->sections.at, NULL);
  tks_details_add_hint (
      self->details,
      _ ("Below each box is all that would be freed without it. What several closures share is below the nearest one that all paths to it pass."));
}

static void
tks_dominators_page_class_init (TksDominatorsPageClass *klass)
{
  TKS_PAGE_CLASS (klass)->refresh = tks_dominators_page_refresh;
  klass->parent_class.describe = tks_dominators_page_describe;
  tks_snapshot_page_class_set_template (klass, "tks-dominators-page.ui");
  tks_snapshot_page_class_bind_paths (klass);
}

static void
tks_dominators_page_init (TksDominatorsPage *self)
{
  self->parent_instance.leads_with_tree = TRUE;

  tks_snapshot_page_init_template (self);
  tks_snapshot_page_init_paths (self);
}
