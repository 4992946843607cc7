#include "ui/tks-pages.h"

#include "analysis/tks-time-tree.h"
#include "ui/snapshot/tks-snapshot-pages.h"

#include <glib/gi18n.h>

const char *const tks_page_names[] = { "overview",  "time",      "heap",   "runtime",
                                       "events",    "compare",   "census", "dominators",
                                       "retainers", "inspector", NULL };

/* A snapshot has these in place of the pages of a run. */
static const struct
{
  const char *replaces;
  const char *name;
  const char *title;
  const char *icon;
  GType (*get_type) (void);
} snapshot_pages[] = {
  { "time", "census", N_ ("Census"), "tks-census-symbolic", tks_census_page_get_type },
  { "heap", "dominators", N_ ("Dominators"), "tks-dominators-symbolic",
    tks_dominators_page_get_type },
  { "runtime", "retainers", N_ ("Retainers"), "tks-retainers-symbolic",
    tks_retainers_page_get_type },
  { "events", "inspector", N_ ("Inspector"), "tks-inspector-symbolic",
    tks_inspector_page_get_type },
  { "compare", "compare", N_ ("Compare"), "tks-compare-symbolic", tks_growth_page_get_type },
};

const char *
tks_pages_choose (const TksRun *run)
{
  if (run->graph != NULL)
    return "census";
  if (tks_profile_has_data (tks_run_get_profile (run, TKS_SOURCE_DEFAULT)))
    return "time";
  if (run->heap.censuses.len > 0 || run->ticky.samples.len > 0)
    return "heap";
  return tks_runtime_has_runs (&run->runtime) || run->runtime.collections.len > 0 ? "runtime"
                                                                                  : "overview";
}

void
tks_pages_use_for_snapshot (AdwViewStack *pages)
{
  adw_view_stack_set_visible_child_name (pages, "overview");
  for (gsize i = 0; i < G_N_ELEMENTS (snapshot_pages); i++)
    {
      adw_view_stack_remove (pages,
                             adw_view_stack_get_child_by_name (pages, snapshot_pages[i].replaces));
      adw_view_stack_add_titled_with_icon (
          pages, g_object_new (snapshot_pages[i].get_type (), NULL), snapshot_pages[i].name,
          _ (snapshot_pages[i].title), snapshot_pages[i].icon);
    }
}

void
tks_pages_show (AdwViewStack *pages, const char *name)
{
  gboolean is_snapshot = adw_view_stack_get_child_by_name (pages, snapshot_pages[0].name) != NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (snapshot_pages); i++)
    if (g_str_equal (name, snapshot_pages[i].name)
        || g_str_equal (name, snapshot_pages[i].replaces))
      name = is_snapshot ? snapshot_pages[i].name : snapshot_pages[i].replaces;
  if (adw_view_stack_get_child_by_name (pages, name) != NULL)
    adw_view_stack_set_visible_child_name (pages, name);
}
