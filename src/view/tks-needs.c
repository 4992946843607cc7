#include "view/tks-needs.h"

#include "analysis/findings/tks-advice.h"
#include "analysis/runtime/tks-schedule.h"
#include "analysis/time/tks-time-tree.h"
#include "view/options/tks-input-options.h"

#include <glib/gi18n.h>

gboolean
tks_check_tree (const TksView *view, const TksRun *run, const TksQuery *query, GError **error)
{
  const TksProfile *profile = tks_run_get_profile (run, query->kind);
  gboolean is_sampled = profile == &run->profiles[TKS_PROFILE_STACKS];
  gboolean is_heap = query->kind == TKS_TREE_HEAP;

  return (is_heap
          || tks_view_refuse (view, "at", _ ("Only the tree of --source heap has censuses"), error))
         && (view->tree->at_ns == TKS_UNKNOWN
             || tks_view_refuse (view, TKS_RANGE_FLAGS, _ ("--at picks one census"), error))
         && tks_time_query_check (run, query, error)
         && (is_sampled
             || tks_view_refuse (view, "dialect", _ ("Only sampled stacks have one"), error))
         && ((!is_sampled && !is_heap && query->kind != TKS_TREE_SPANS)
             || tks_view_refuse (view, "builtins", _ ("It is for the time that cost centres take"),
                                 error));
}

gboolean
tks_needs_nothing (const TksView *view, GError **error)
{
  return TRUE;
}

gboolean
tks_needs_no_lanes (const TksView *view, GError **error)
{
  return tks_view_refuse (
      view, "per-capability per-thread",
      _ ("A table has one row for each function. --capability N and --thread N pick a lane"),
      error);
}

gboolean
tks_needs_functions (const TksView *view, GError **error)
{
  TksQuery query = tks_view_get_query (view);

  return tks_needs_no_lanes (view, error) && tks_check_tree (view, view->run, &query, error);
}

gboolean
tks_needs_censuses (const TksView *view, GError **error)
{
  return view->run->heap.censuses.len > 0
         || tks_advice_fail (tks_advise_on_heap (view->run), error);
}

gboolean
tks_needs_memory (const TksView *view, GError **error)
{
  if (view->run->runtime.heap_size.len > 0)
    return TRUE;
  return tks_needs_censuses (view, error)
         && tks_view_refuse (view, "memory",
                             _ ("Only an eventlog with GC events has those figures"), error);
}

gboolean
tks_needs_ticky (const TksView *view, GError **error)
{
  return view->run->ticky.samples.len > 0
         || tks_advice_fail (tks_advise_on_ticky (view->run), error);
}

gboolean
tks_needs_schedule (const TksView *view, GError **error)
{
  return tks_run_has_schedule (view->run)
         || tks_advice_fail (tks_advise_on_runtime (view->run), error);
}

gboolean
tks_needs_events (const TksView *view, GError **error)
{
  return view->run->events.store != NULL
         || tks_advice_fail (tks_advise_on_events (view->run), error);
}
