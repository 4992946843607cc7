#include "ui/shell/tks-pages.h"

#include "analysis/time/tks-time-tree.h"
#include "ui/pages/compare/tks-compare-page.h"
#include "ui/pages/events/tks-events-page.h"
#include "ui/pages/heap/tks-heap-page.h"
#include "ui/pages/overview/tks-overview-page.h"
#include "ui/pages/runtime/tks-runtime-page.h"
#include "ui/pages/snapshot/tks-snapshot-pages.h"
#include "ui/tree/tks-tree-explorer.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define KIND_KEY "tks-page-kind"

typedef struct
{
  const char *name;
  const char *title;
  GType (*get_type) (void);
  const char *topic;
} Kind;

/* Those of a run, then those of a snapshot. */
static const Kind kinds[] = {
  { "overview", N_ ("Overview"), tks_overview_page_get_type, "overview" },
  { "time", N_ ("Time"), tks_tree_explorer_get_type, "slow" },
  { "heap", N_ ("Heap"), tks_heap_page_get_type, "leak" },
  { "runtime", N_ ("Runtime"), tks_runtime_page_get_type, "pause" },
  { "events", N_ ("Events"), tks_events_page_get_type, "events" },
  { "compare", N_ ("Compare"), tks_compare_page_get_type, "compare" },

  { "overview", N_ ("Overview"), tks_overview_page_get_type, "retainers" },
  { "census", N_ ("Census"), tks_census_page_get_type, "retainers" },
  { "dominators", N_ ("Dominators"), tks_dominators_page_get_type, "retainers" },
  { "retainers", N_ ("Retainers"), tks_retainers_page_get_type, "retainers" },
  { "inspector", N_ ("Inspector"), tks_inspector_page_get_type, "retainers" },
  { "compare", N_ ("Compare"), tks_growth_page_get_type, "retainers" },
};

#define N_PLACES (G_N_ELEMENTS (kinds) / 2)

GStrv
tks_pages_list_names (void)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (!g_ptr_array_find_with_equal_func (names, kinds[i].name, g_str_equal, NULL))
      g_ptr_array_add (names, g_strdup (kinds[i].name));
  return (GStrv) g_ptr_array_free (names, FALSE);
}

const char *
tks_pages_choose (const TksRun *run)
{
  if (run->graph != NULL)
    return "overview";
  if (tks_profile_has_data (tks_run_get_profile (run, TKS_TREE_DEFAULT)))
    return "time";
  if (run->heap.censuses.len > 0 || run->ticky.samples.len > 0)
    return "heap";
  return tks_runtime_has_runs (&run->runtime) || run->runtime.collections.len > 0 ? "runtime"
                                                                                  : "overview";
}

void
tks_pages_lay_out (AdwViewStack *pages, const TksRun *run)
{
  const Kind *first = run->graph != NULL ? kinds + N_PLACES : kinds;

  for (const Kind *kind = first; kind < first + N_PLACES; kind++)
    {
      g_autofree char *icon = g_strdup_printf ("tks-%s-symbolic", kind->name);
      GtkWidget *place = adw_bin_new ();

      g_object_set_data (G_OBJECT (place), KIND_KEY, (gpointer) kind);
      adw_view_stack_add_titled_with_icon (pages, place, kind->name, _ (kind->title), icon);
    }
}

void
tks_pages_clear (AdwViewStack *pages)
{
  tks_empty_menus (GTK_WIDGET (pages));
  for (GtkWidget *place; (place = gtk_widget_get_last_child (GTK_WIDGET (pages))) != NULL;)
    adw_view_stack_remove (pages, place);
}

void
tks_pages_show (AdwViewStack *pages, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (name, kinds[i].name))
      {
        const char *twin = kinds[(i + N_PLACES) % G_N_ELEMENTS (kinds)].name;

        adw_view_stack_set_visible_child_name (
            pages, adw_view_stack_get_child_by_name (pages, name) != NULL ? name : twin);
      }
}

TksPage *
tks_pages_ensure (AdwViewStack *pages, const char *name, TksSession *session)
{
  AdwBin *place = ADW_BIN (adw_view_stack_get_child_by_name (pages, name));

  if (adw_bin_get_child (place) == NULL)
    {
      const Kind *kind = g_object_get_data (G_OBJECT (place), KIND_KEY);

      adw_bin_set_child (place, g_object_new (kind->get_type (), NULL));
      tks_page_set_session (TKS_PAGE (adw_bin_get_child (place)), session, name);
    }
  return TKS_PAGE (adw_bin_get_child (place));
}

const char *
tks_pages_get_topic (AdwViewStack *pages)
{
  return ((const Kind *) g_object_get_data (G_OBJECT (adw_view_stack_get_visible_child (pages)),
                                            KIND_KEY))
      ->topic;
}
