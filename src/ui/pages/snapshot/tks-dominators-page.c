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
find_dominators (gpointer data)
{
  Request *request = data;
  g_autoptr (TksClosureSet) all = tks_closure_set_new (request->graph);

  tks_closure_set_add_all (all);
  request->tree = tks_dominator_tree_new (request->graph);
  request->largest = tks_closure_table_new (all, TKS_MAX_LISTED_CLOSURES);
}

static void
show_dominators (gpointer self, gpointer data)
{
  const Request *request = data;

  tks_snapshot_page_set_closures (self, request->largest);
  tks_snapshot_page_set_paths (self, request->tree);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->tree, tks_path_tree_unref);
  g_clear_pointer (&request->largest, tks_table_unref);
  g_object_unref (request->graph);
  g_free (request);
}

static void
tks_dominators_page_refresh (TksPage *page)
{
  Request request = { g_object_ref (tks_snapshot_page_get_graph (page)) };
  tks_job_submit (TKS_SNAPSHOT_PAGE (page)->job, g_memdup2 (&request, sizeof request));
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
  static const TksJobSteps steps = { find_dominators, show_dominators, free_request };
  static const char *const lists[] = { "tree", "closures", NULL };

  tks_snapshot_page_init_template (self, &steps);
  tks_snapshot_page_init_paths (self, lists, NULL);
}
