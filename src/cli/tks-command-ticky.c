#include "analysis/findings/tks-advice.h"
#include "analysis/heap/tks-ticky-table.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static const char *const orders[] = { "allocs", "entries", "allocd", "name", NULL };
static const char *const order_columns[] = { "allocs_bytes", "entries", "allocd_bytes", "name" };

static gboolean
run_ticky (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_autofree char *order_name = NULL;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &order_name,
      N_ ("Rank counters by this; the default is allocs"), "allocs|entries|allocd|name" },
    G_OPTION_ENTRY_NULL,
  };
  int order;

  if (!tks_invocation_parse (invocation, arguments, entries, 1, error)
      || (order = tks_parse_choice ("--sort", order_name, orders, error)) < 0)
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], &invocation->query,
                                           error);
  if (run == NULL)
    return FALSE;
  if (run->ticky.samples.len == 0)
    return tks_advice_fail (tks_advise_on_ticky (run), error);

  g_autoptr (TksReport) report = tks_report_new ();
  TksTable *table = tks_ticky_table_new (run, invocation->query.range);
  tks_report_begin_section (report, NULL, _ ("Ticky counters"));
  tks_ticky_table_report (table, run, invocation->query.range, report);
  tks_table_set_order (table, order_columns[order]);
  tks_report_set_table (report, "rows", table);
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_ticky = {
  "ticky", "FILE", N_ ("List the counters of a -ticky build"), TKS_FLAGS_LIMIT, run_ticky,
};
