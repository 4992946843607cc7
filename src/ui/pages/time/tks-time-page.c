#include "ui/pages/time/tks-time-page.h"

#include "analysis/time/tks-time-tree.h"
#include "ui/tree/tks-tree-explorer.h"

struct _TksTimePage
{
  TksPage parent_instance;

  TksTreeExplorer *explorer;
};

G_DEFINE_FINAL_TYPE (TksTimePage, tks_time_page, TKS_TYPE_PAGE)

static gboolean
tks_time_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksTimePage *self = TKS_TIME_PAGE (page);
  const TksProfile *profile = tks_run_get_profile (run, TKS_SOURCE_DEFAULT);

  *advice = tks_advise_on_time (run);
  if (!tks_profile_has_data (profile))
    return FALSE;

  tks_tree_explorer_open (self->explorer, tks_page_get_session (page),
                          profile == &run->sampled_stacks ? TKS_SOURCE_STACKS
                                                          : TKS_SOURCE_COST_CENTRES);
  return TRUE;
}

static void
tks_time_page_refresh (TksPage *page)
{
  tks_tree_explorer_refresh (TKS_TIME_PAGE (page)->explorer);
}

static void
tks_time_page_fill_export (TksPage *page, TksExport *export)
{
  tks_tree_explorer_fill_export (TKS_TIME_PAGE (page)->explorer, export);
}

static void
tks_time_page_find (TksPage *page)
{
  tks_tree_explorer_find (TKS_TIME_PAGE (page)->explorer);
}

static void
tks_time_page_zoom (TksPage *page, double factor)
{
  tks_tree_explorer_zoom (TKS_TIME_PAGE (page)->explorer, factor);
}

static gboolean
tks_time_page_step_back (TksPage *page)
{
  return tks_tree_explorer_step_back (TKS_TIME_PAGE (page)->explorer);
}

static void
tks_time_page_class_init (TksTimePageClass *klass)
{
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  page_class->open = tks_time_page_open;
  page_class->refresh = tks_time_page_refresh;
  page_class->fill_export = tks_time_page_fill_export;
  page_class->find = tks_time_page_find;
  page_class->zoom = tks_time_page_zoom;
  page_class->step_back = tks_time_page_step_back;
}

static void
tks_time_page_init (TksTimePage *self)
{
  self->explorer = g_object_new (TKS_TYPE_TREE_EXPLORER, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->explorer));
  g_object_bind_property (self, "shows-details", self->explorer, "shows-details",
                          G_BINDING_SYNC_CREATE);
}
