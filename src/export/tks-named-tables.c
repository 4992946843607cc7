#include "export/tks-named-tables.h"

#include "analysis/findings/tks-advice.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/heap/tks-chart-tables.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/snapshot/tks-listing.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-error.h"
#include "export/tks-writers.h"

#include <glib/gi18n.h>

typedef enum
{
  FUNCTIONS,
  HEAP,
  SERIES,
  SUSPECTS,
  TICKY,
  PAUSES,
  THREADS,
  CAPABILITIES,
  SPARKS,
  SPANS,
  SUMMARY,
  FINDINGS,
  GENERATIONS,
  PROBLEMS,
  MEMORY,
  MARKERS,
  EVENTS,
  N_TABLES,
} Table;

static const char *const names[N_TABLES + 1] = {
  "functions",   "heap",         "series", "suspects", "ticky",          "pauses",
  "threads",     "capabilities", "sparks", "spans",    "summary",        "findings",
  "generations", "problems",     "memory", "markers",  TKS_EVENTS_TABLE,
};

static gboolean
check_table (const TksExport *export, Table table, GError **error)
{
  const TksRun *run = export->run;

  if (table == FUNCTIONS)
    return tks_time_query_check (run, &export->query, error);
  if (table <= SUSPECTS)
    return run->heap.censuses.len > 0 || tks_advice_fail (tks_advise_on_heap (run), error);
  if (table == TICKY)
    return run->ticky.samples.len > 0 || tks_advice_fail (tks_advise_on_ticky (run), error);
  if (table <= SPANS)
    return tks_run_has_schedule (run) || tks_advice_fail (tks_advise_on_runtime (run), error);
  return table != EVENTS || run->events.store != NULL
         || tks_advice_fail (tks_advise_on_events (run), error);
}

static Table
choose_table (const TksExport *export, GError **error)
{
  for (Table table = 0; table < N_TABLES; table++)
    if (export->table_name != NULL ? g_str_equal (export->table_name, names[table])
                                   : check_table (export, table, NULL))
      return check_table (export, table, error) ? table : N_TABLES;

  g_autofree char *list = g_strjoinv (", ", (GStrv) names);
  tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s takes one of %s, not “%s”"), "--table", list,
            export->table_name);
  return N_TABLES;
}

/* A snapshot's tables are its listings. Returns TKS_N_LISTINGS for any other table. */
static TksListingKind
choose_listing (const TksExport *export)
{
  TksListingKind kind = export->run->graph != NULL ? 0 : TKS_N_LISTINGS;

  while (kind < TKS_N_LISTINGS && export->table_name != NULL
         && !g_str_equal (export->table_name, tks_listing_names[kind]))
    kind++;
  return kind;
}

const char *
tks_named_table_get_name (const TksExport *export)
{
  if (export->table_name != NULL)
    return export->table_name;
  if (export->pairing != NULL)
    return names[export->pairing->has_trees ? FUNCTIONS : HEAP];
  return export->run->graph != NULL ? tks_listing_names[0] : names[choose_table (export, NULL)];
}

gboolean
tks_named_table_check (const TksExport *export, GError **error)
{
  if (choose_listing (export) != TKS_N_LISTINGS)
    return tks_listing_check (export->run->graph, choose_listing (export), error);
  return choose_table (export, error) != N_TABLES;
}

/* All its facts, a row for each. */
static TksTable *
tabulate_facts (TksRun *run, const TksReport *report)
{
  const TksTableColumn columns[] = { { "section", NULL, TKS_CELL_TEXT },
                                     { "field", NULL, TKS_CELL_TEXT },
                                     { "value", NULL, TKS_CELL_TEXT } };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));

  for (const TksSection *section = report->sections.at;
       section < report->sections.at + report->sections.len; section++)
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
from_summary (const TksExport *export, Table table)
{
  g_autoptr (TksReport) report = tks_export_summarise (export);

  for (gsize i = 0; i < report->sections.len; i++)
    if (g_strcmp0 (report->sections.at[i].table_key, names[table]) == 0)
      return tks_table_ref (report->sections.at[i].table);
  return table == SUMMARY ? tabulate_facts (export->run, report) : NULL;
}

static TksTable *
from_heap (const TksExport *export, Table table)
{
  TksHeapChart charts[TKS_N_SIDES];

  tks_heap_charts_init (charts, export, NULL);

  TksTable *result = table == HEAP       ? tks_heap_table_new (charts->stats, FALSE)
                     : table == SERIES   ? tks_series_table_new (charts->series, charts->stats)
                     : table == SUSPECTS ? tks_suspect_table_new (charts->stats)
                                         : tks_marker_table_new (export->run, &charts->markers,
                                                                 export->query.range);
  tks_heap_chart_clear (charts);
  return result;
}

static TksTable *
from_run (const TksExport *export, Table table)
{
  static TksTable *(*const of_schedule[]) (const TksSchedule *, TksSpan) = {
    [PAUSES] = tks_pause_table_new,
    [THREADS] = tks_thread_table_new,
    [CAPABILITIES] = tks_capability_table_new,
    [SPARKS] = tks_spark_table_new,
    [SPANS] = tks_span_table_new,
  };
  TksSpan range = export->query.range;

  if (table == FUNCTIONS)
    {
      g_autoptr (TksTree) tree = tks_time_tree_new (export->run, &export->query);
      return tks_function_table_new (tree, export->grouping, NULL);
    }
  if (table <= SUSPECTS || table == MARKERS)
    return from_heap (export, table);
  if (table == TICKY)
    return tks_ticky_table_new (export->run, range);
  if (table > SPANS)
    return table == MEMORY ? tks_gauge_table_new (export->run, range)
                           : from_summary (export, table);

  g_autoptr (TksSchedule) schedule = tks_schedule_new (export->run, FALSE);
  return of_schedule[table](schedule, range);
}

/* A ranked table has its section's name, and the others their own. */
static TksTable *
from_comparison (const TksExport *export)
{
  g_autoptr (TksComparison) comparison = tks_export_compare (export);
  const char *name = g_strcmp0 (export->table_name, names[FUNCTIONS]) == 0 ? "time"
                                                                           : export->table_name;
  TksTable *totals = NULL;

  for (gsize i = 0; i < comparison->report->sections.len; i++)
    {
      const TksSection *section = &comparison->report->sections.at[i];

      if (section->table != NULL
          && (name != NULL
                  ? g_str_equal (name, section->key != NULL ? section->key : section->table_key)
                  : section->key != NULL))
        return tks_table_ref (section->table);
      totals = totals != NULL ? totals : section->table;
    }
  return name == NULL && totals != NULL ? tks_table_ref (totals) : NULL;
}

TksTable *
tks_named_table_new (const TksExport *export, GError **error)
{
  if (export->pairing == NULL && choose_listing (export) != TKS_N_LISTINGS)
    {
      g_autoptr (TksListing) listing = tks_listing_new (export->run->graph, choose_listing (export),
                                                        TRUE);
      return tks_table_ref (listing->table);
    }

  TksTable *table = export->pairing != NULL ? from_comparison (export)
                                            : from_run (export, choose_table (export, NULL));

  if (table == NULL)
    tks_fail (error, TKS_ERROR_NO_DATA, _ ("There is no data for a table “%s”"),
              export->table_name);
  return table;
}
