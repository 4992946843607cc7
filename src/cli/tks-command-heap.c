#include "analysis/tks-advice.h"
#include "analysis/tks-heap-stats.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static const char *const orders[] = { "peak", "at-peak", "mean", "growth", "name", NULL };
static const char *const order_columns[] = { "peak_bytes", "at_peak_bytes", "mean_bytes",
                                             "growth_bytes_per_s", "name" };

static TksReport *
report_on (const TksHeapStats *stats, const char *order_column)
{
  TksReport *report = tks_report_new ();
  TksTable *table = tks_heap_table_new (stats);

  tks_report_begin_section (report, NULL, _ ("Heap profile"));
  tks_heap_stats_report (stats, report);
  tks_table_set_order (table, order_column);
  tks_report_set_table (report, "rows", table);
  return report;
}

static gboolean
run_heap (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_autofree char *order_name = NULL;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &order_name,
      N_ ("Rank buckets by this; the default is peak"), "peak|at-peak|mean|growth|name" },
    G_OPTION_ENTRY_NULL,
  };

  if (!tks_invocation_parse (invocation, arguments, entries, 1, error))
    return FALSE;

  int order = tks_parse_choice ("--sort", order_name, orders, error);
  if (order < 0)
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], FALSE,
                                           &invocation->query, error);
  if (run == NULL)
    return FALSE;
  if (run->heap.censuses.len == 0)
    return tks_advice_fail (tks_advise_on_heap (run), error);
  if (run->heap.is_untimed && !tks_span_is_whole (invocation->query.range))
    tks_warn (
        "%s",
        _ ("With a biography filter GHC does not log when censuses were taken, so the range is ignored"));

  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, invocation->query.range);
  g_autoptr (TksReport) report = report_on (stats, order_columns[order]);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_heap = {
  "heap", "FILE", N_ ("List the buckets of the heap profile"), TKS_FLAGS_LIMIT, run_heap,
};
