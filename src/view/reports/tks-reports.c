#include "view/reports/tks-reports.h"

#include "analysis/findings/tks-summary.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "view/options/tks-input-options.h"

#include <glib/gi18n.h>

static TksReport *
summarise (const TksView *view, GError **error)
{
  TksOwnership ownership = tks_options_get_ownership (view->tree);

  return tks_summary_new (view->run, view->range, TKS_FOR_THE_USER, &ownership);
}

static TksReport *
report_ticky (const TksView *view, GError **error)
{
  static const char *const columns[] = { "allocs_bytes", "entries", "allocd_bytes", "name" };
  TksReport *report = tks_report_new ();
  TksTable *table = tks_ticky_table_new (view->run, view->range);

  tks_report_begin_section (report, NULL, _ ("Ticky counters"));
  tks_ticky_table_report (table, view->run, view->range, report);
  tks_table_set_order (table, columns[view->ticky->order]);
  tks_report_set_table (report, "rows", table);
  return report;
}

static TksReport *
report_runtime (const TksView *view, GError **error)
{
  g_autoptr (TksSchedule) schedule = tks_schedule_new (view->run, FALSE);

  return tks_runtime_report_new (schedule, view->range);
}

const TksReportKind tks_reports[] = {
  /* Its tables are short, and a script that adds up the problems needs them all. */
  { "summary", N_ ("Show what a file holds, with the figures of +RTS -s"),
    TKS_NAME_FLAGS "tree: mine not-mine output: markdown fail-above", tks_needs_nothing, summarise,
    .shows_all_rows = TRUE },
  { "top", N_ ("List the costliest functions"),
    TKS_NAME_FLAGS "tree: " TKS_TREE_FLAGS TKS_OWNERSHIP_FLAGS "group-by sort search",
    tks_needs_functions, tks_top_report_new },
  { "heap", N_ ("List the buckets of the heap profile, and leak suspects"),
    TKS_NAME_FLAGS "heap: " TKS_BUCKET_FLAGS TKS_OWNERSHIP_FLAGS
                   "search at like series " TKS_BAND_FLAGS
                   "pin hide isolate memory markers " TKS_MARKER_FLAGS,
    tks_needs_memory, tks_heap_report_new },
  { "ticky", N_ ("List the counters of a -ticky build"), TKS_NAME_FLAGS "ticky: sort",
    tks_needs_ticky, report_ticky },
  { "runtime", N_ ("List GC pauses, capabilities, threads, sparks and spans"), "",
    tks_needs_schedule, report_runtime },
  { NULL },
};
