#include "view/reports/tks-tables.h"

#include "analysis/compare/tks-diff-report.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/heap/tks-chart-tables.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/runtime/tks-span-table.h"
#include "analysis/time/tks-time-tree.h"
#include "analysis/tks-enums.h"
#include "base/tks-error.h"
#include "view/options/tks-input-options.h"
#include "view/tks-heap-analysis.h"

#include <glib/gi18n.h>

TksReport *
tks_view_summarise_for_others (const TksView *view)
{
  TksOwnership ownership = tks_options_get_ownership (view->tree);

  return tks_summary_new (view->run, view->range,
                          view->output->shows_arguments ? TKS_FOR_THE_USER : TKS_FOR_OTHERS,
                          &ownership);
}

/* All its facts, a row for each. */
static TksTable *
tabulate_facts (TksRun *run, const TksReport *report)
{
  const TksTableColumn columns[] = { { "section", NULL, TKS_CELL_TEXT },
                                     { "field", NULL, TKS_CELL_TEXT },
                                     { "value", NULL, TKS_CELL_TEXT } };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));

  tks_column_foreach (section, &report->sections)
    for (gsize i = 0; i < section->facts.len; i++)
      {
        const TksFact *fact = &section->facts.at[i];

        if (fact->key != NULL && tks_cell_is_known (fact->value, fact->type))
          tks_table_add_row (
              table, TKS_NONE,
              (TksCell[]){
                  TKS_TEXT (section->key), TKS_TEXT (fact->key),
                  tks_table_take_text (table, tks_cell_format_plain (fact->value, fact->type)) });
      }
  return table;
}

static TksTable *
from_summary (const TksView *view)
{
  g_autoptr (TksReport) report = tks_view_summarise_for_others (view);
  const char *name = tks_view_get_table_name (view);

  for (gsize i = 0; i < report->sections.len; i++)
    if (g_strcmp0 (report->sections.at[i].table_key, name) == 0)
      return tks_table_ref (report->sections.at[i].table);
  return g_str_equal (name, "summary") ? tabulate_facts (view->run, report) : NULL;
}

static TksTable *
list_functions (const TksView *view)
{
  TksQuery query = tks_view_get_query (view);
  g_autoptr (TksTree) tree = tks_time_tree_new (view->run, &query);

  return tks_function_table_new (tree, view->tree->grouping, NULL);
}

static TksTable *
list_slowest_spans (const TksView *view)
{
  g_autoptr (TksSchedule) schedule = tks_schedule_new (view->run, TRUE);

  return tks_slowest_span_table_new (schedule, view->range, TKS_NONE, TKS_ANY_LENGTH);
}

static TksTable *
list_buckets (const TksHeapAnalysis *heap)
{
  return tks_heap_table_new (heap->stats, FALSE);
}

static TksTable *
list_series (const TksHeapAnalysis *heap)
{
  return tks_series_table_new (heap->series, heap->stats);
}

static TksTable *
list_suspects (const TksHeapAnalysis *heap)
{
  return tks_suspect_table_new (heap->stats);
}

static TksTable *
list_markers (const TksHeapAnalysis *heap)
{
  return tks_marker_table_new (heap->run, &heap->markers, heap->range);
}

/* Each has one of the last four, by what it is made from. */
typedef struct
{
  const char *name;
  const char *flags; /* Those that it obeys. */
  TksNeed need;
  TksTable *(*of_view) (const TksView *view);
  TksTable *(*of_run) (TksRun *run, TksSpan range);
  TksTable *(*of_heap) (const TksHeapAnalysis *heap);
  TksTable *(*of_schedule) (const TksSchedule *schedule, TksSpan range);
} Kind;

static const Kind kinds[] = {
  { "functions",
    TKS_RANGE_FLAGS TKS_NAME_FLAGS TKS_TREE_FLAGS TKS_OWNERSHIP_FLAGS "group-by relative",
    tks_needs_functions, list_functions },
  { "heap", TKS_RANGE_FLAGS TKS_NAME_FLAGS TKS_BUCKET_FLAGS TKS_OWNERSHIP_FLAGS "relative",
    tks_needs_censuses, .of_heap = list_buckets },
  { "series", TKS_RANGE_FLAGS TKS_NAME_FLAGS TKS_BUCKET_FLAGS TKS_OWNERSHIP_FLAGS TKS_BAND_FLAGS,
    tks_needs_censuses, .of_heap = list_series },
  { "suspects", TKS_RANGE_FLAGS TKS_NAME_FLAGS TKS_BUCKET_FLAGS TKS_OWNERSHIP_FLAGS,
    tks_needs_censuses, .of_heap = list_suspects },
  { "ticky", TKS_RANGE_FLAGS TKS_NAME_FLAGS, tks_needs_ticky, .of_run = tks_ticky_table_new },
  { "pauses", TKS_RANGE_FLAGS, tks_needs_schedule, .of_schedule = tks_pause_table_new },
  { "threads", TKS_RANGE_FLAGS, tks_needs_schedule, .of_schedule = tks_thread_table_new },
  { "capabilities", TKS_RANGE_FLAGS, tks_needs_schedule, .of_schedule = tks_capability_table_new },
  { "sparks", TKS_RANGE_FLAGS, tks_needs_schedule, .of_schedule = tks_spark_table_new },
  { "spans", TKS_RANGE_FLAGS, tks_needs_schedule, .of_schedule = tks_span_table_new },
  { "slowest", TKS_RANGE_FLAGS, tks_needs_schedule, list_slowest_spans },
  { "summary", TKS_RANGE_FLAGS "show-arguments", tks_needs_nothing, from_summary },
  { "findings", TKS_RANGE_FLAGS TKS_NAME_FLAGS, tks_needs_nothing, from_summary },
  { "generations", TKS_RANGE_FLAGS, tks_needs_nothing, from_summary },
  { "problems", "", tks_needs_nothing, from_summary },
  { "memory", TKS_RANGE_FLAGS, tks_needs_nothing, .of_run = tks_gauge_table_new },
  { "markers", TKS_RANGE_FLAGS TKS_MARKER_FLAGS "no-traces", tks_needs_nothing,
    .of_heap = list_markers },
  { TKS_EVENTS_TABLE, TKS_RANGE_FLAGS "show-arguments", tks_needs_events },
};

const char *
tks_view_get_table_name (const TksView *view)
{
  TksQuery query = tks_view_get_query (view);
  const Kind *kind = kinds + 1;

  if (view->output->table != NULL)
    return view->output->table;
  if (view->pairing != NULL)
    return view->pairing->has_trees ? "functions" : "heap";
  if (view->run->graph != NULL)
    return "constructor";
  if (tks_time_query_check (view->run, &query, NULL))
    return "functions";
  while (!kind->need (view, NULL))
    kind++;
  return kind->name;
}

static const Kind *
find_kind (const TksView *view)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].name, tks_view_get_table_name (view)))
      return &kinds[i];
  return NULL;
}

const char *
tks_view_get_table_flags (const TksView *view)
{
  return find_kind (view) != NULL ? find_kind (view)->flags : TKS_RANGE_FLAGS TKS_NAME_FLAGS;
}

/* A snapshot's tables are its listings. Returns -1 for any other. */
static int
find_listing (const TksView *view)
{
  return view->run->graph != NULL
             ? tks_enum_find (TKS_TYPE_LISTING_KIND, tks_view_get_table_name (view))
             : -1;
}

gboolean
tks_needs_table (const TksView *view, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (view->table != NULL)
    return TRUE;
  if (find_listing (view) >= 0)
    return tks_listing_check (view->run->graph, (TksListingKind) find_listing (view), error);
  if (find_kind (view) != NULL)
    return find_kind (view)->need (view, error);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_string_append (g_string_append (names, i > 0 ? ", " : ""), kinds[i].name);
  return tks_fail_choice (error, "--table", names->str, view->output->table);
}

static TksTable *
from_run (const TksView *view)
{
  const Kind *kind = find_kind (view);

  if (find_listing (view) >= 0)
    {
      g_autoptr (TksListing) listing = tks_listing_new (view->run->graph,
                                                        (TksListingKind) find_listing (view), TRUE);
      return tks_table_ref (listing->table);
    }
  if (kind->of_heap != NULL)
    {
      g_auto (TksHeapAnalysis) heap = tks_view_chart_heap (view, NULL, TKS_BEFORE);
      return kind->of_heap (&heap);
    }
  if (kind->of_schedule != NULL)
    {
      g_autoptr (TksSchedule) schedule = tks_schedule_new (view->run, FALSE);
      return kind->of_schedule (schedule, view->range);
    }
  return kind->of_run != NULL ? kind->of_run (view->run, view->range) : kind->of_view (view);
}

/* A ranked table has its section's name, and the others their own. */
static TksTable *
from_comparison (const TksComparison *comparison, const char *name)
{
  g_autoptr (TksReport) report = tks_diff_report_new (comparison);
  const TksSection *found = tks_report_find_table (report, name != NULL ? name : "rows");

  for (gsize i = 0; i < report->sections.len && found == NULL && name != NULL; i++)
    if (g_strcmp0 (report->sections.at[i].key, g_str_equal (name, "functions") ? "time" : name)
        == 0)
      found = &report->sections.at[i];
  if (found == NULL && name == NULL)
    found = tks_report_find_table (report, "totals");
  return found != NULL && found->table != NULL ? tks_table_ref (found->table) : NULL;
}

TksTable *
tks_view_make_table (const TksView *view, GError **error)
{
  if (view->table != NULL)
    return tks_table_ref (view->table);

  g_autoptr (TksComparison) comparison = NULL;

  if (!tks_view_compare (view, &comparison, error))
    return NULL;

  TksTable *table = comparison != NULL ? from_comparison (comparison, view->output->table)
                                       : from_run (view);
  if (table == NULL)
    tks_fail (error, TKS_ERROR_NO_DATA, _ ("There is no data for a table “%s”"),
              tks_view_get_table_name (view));
  return table;
}
