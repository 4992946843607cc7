#include "cli/snapshot/tks-snapshot-commands.h"

#include "analysis/findings/tks-advice.h"
#include "analysis/snapshot/tks-band.h"
#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-inspection.h"
#include "analysis/snapshot/tks-path-tree.h"
#include "analysis/snapshot/tks-thread-listing.h"
#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

TksGraph *
tks_snapshot_load (TksInvocation *invocation, const GOptionEntry *entries, GError **error)
{
  const TksView *view = &invocation->view;

  if (!tks_invocation_parse (invocation, entries, 1, error)
      || (view->snapshot->census > TKS_LISTING_THUNKS
          && !tks_view_refuse (view, "by", _ ("That listing is a command of its own"), error))
      || !tks_input_load (invocation, invocation->files[0], error))
    return NULL;
  if (view->run->graph == NULL)
    tks_advice_fail (tks_advise_on_snapshot (view->run), error);
  return view->run->graph;
}

guint32
tks_find_closure (const TksGraph *graph, const char *text, GError **error)
{
  guint64 address;

  if (!tks_parse_address (text, &address)
      && !g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &address, NULL))
    {
      tks_fail (error, TKS_ERROR_ARGUMENT, _ ("An address is written like 0x42000a1b28, not “%s”"),
                text);
      return TKS_NONE;
    }

  guint32 node = tks_graph_find (graph, address);
  if (node == TKS_NONE)
    tks_fail (
        error, TKS_ERROR_NO_DATA,
        _ ("No live closure starts at %s. Addresses change from one snapshot to the next; “snapshot dominators” lists some of this one’s"),
        text);
  return node;
}

static gboolean
run_census (TksInvocation *invocation, GError **error)
{
  static const char *const columns[] = { "bytes", "count", "retained_bytes", "name" };
  const TksSnapshotOptions *options = invocation->view.snapshot;
  TksGraph *graph = tks_snapshot_load (invocation, NULL, error);

  if (graph == NULL || !tks_listing_check (graph, options->census, error))
    return FALSE;

  g_autoptr (TksListing) listing = tks_listing_new (
      graph, options->census, options->with_retained || options->order == TKS_CENSUS_BY_RETAINED);
  tks_table_set_order (listing->table, columns[options->order]);
  return tks_invocation_print (invocation, listing->report, error);
}

static gboolean
run_dominators (TksInvocation *invocation, GError **error)
{
  gboolean wants_tree = FALSE;
  const GOptionEntry entries[] = {
    { "tree", 0, 0, G_OPTION_ARG_NONE, &wants_tree,
      N_ ("Also print the tree, with closures of one kind merged") },
    G_OPTION_ENTRY_NULL,
  };
  TksGraph *graph = tks_snapshot_load (invocation, entries, error);

  if (graph == NULL)
    return FALSE;

  g_autoptr (TksReport) report = tks_report_new ();
  g_autoptr (TksClosureSet) all = tks_closure_set_new (graph);
  tks_closure_set_add_all (all);
  tks_report_begin_section (report, NULL, _ ("Closures That Retain Most"));
  tks_report_graph (report, graph);
  tks_report_set_table (report, "rows",
                        tks_closure_table_new (all, invocation->view.output->limit));
  if (wants_tree)
    {
      g_autoptr (TksPathTree) tree = tks_dominator_tree_new (graph);

      tks_report_begin_section (report, NULL, _ ("Dominator Tree"));
      tks_report_set_table (report, "tree",
                            tks_path_tree_to_table (tree, graph, invocation->view.output->limit));
    }
  return tks_invocation_print (invocation, report, error);
}

static gboolean
run_inspect (TksInvocation *invocation, GError **error)
{
  g_autofree char *address = NULL;
  const GOptionEntry entries[] = {
    { "address", 0, 0, G_OPTION_ARG_FILENAME, &address,
      N_ ("Show the closure at this address, and not the roots"), N_ ("ADDRESS") },
    G_OPTION_ENTRY_NULL,
  };
  TksGraph *graph = tks_snapshot_load (invocation, entries, error);
  guint32 node = TKS_ROOTS_NODE;

  if (graph == NULL
      || (address != NULL && (node = tks_find_closure (graph, address, error)) == TKS_NONE))
    return FALSE;

  g_autoptr (TksReport) report = tks_inspection_new (graph, node, invocation->view.output->limit);
  return tks_invocation_print (invocation, report, error);
}

static gboolean
print_stack (const TksInvocation *invocation, const TksListing *threads, guint64 id, GError **error)
{
  g_autoptr (TksReport) report = tks_report_new ();

  for (guint32 node = 0; node < threads->graph->n_nodes; node++)
    if (threads->rows_of[node] != TKS_NONE
        && tks_table_get (threads->table, threads->rows_of[node], 0).amount == id)
      {
        tks_report_begin_section (report, NULL, _ ("Thread"));
        tks_report_set_table (report, "rows",
                              tks_table_slice (threads->table, threads->rows_of[node],
                                               (gsize) threads->rows_of[node] + 1));
        tks_report_begin_section (report, NULL, _ ("Stack, Newest Frame First"));
        tks_report_set_table (report, "stack", tks_stack_table_new (threads->graph, node));
        return tks_invocation_print (invocation, report, error);
      }
  return tks_fail (
      error, TKS_ERROR_NO_DATA, "%s",
      _ ("The snapshot has no such thread. Leave out --thread to list those that it has"));
}

static gboolean
run_threads (TksInvocation *invocation, GError **error)
{
  g_autofree char *thread = NULL;
  const GOptionEntry entries[] = {
    { "thread", 0, 0, G_OPTION_ARG_FILENAME, &thread, N_ ("Show this thread alone, with its stack"),
      N_ ("ID") },
    G_OPTION_ENTRY_NULL,
  };
  TksGraph *graph = tks_snapshot_load (invocation, entries, error);
  guint64 id = 0;

  if (graph == NULL || (thread != NULL && !tks_parse_count ("--thread", thread, &id, error)))
    return FALSE;

  g_autoptr (TksListing) threads = tks_listing_new (graph, TKS_LISTING_THREADS, TRUE);
  return thread != NULL ? print_stack (invocation, threads, id, error)
                        : tks_invocation_print (invocation, threads->report, error);
}

static gboolean
print_listing (TksInvocation *invocation, TksListingKind kind, GError **error)
{
  TksGraph *graph = tks_snapshot_load (invocation, NULL, error);
  g_autoptr (TksListing) listing = graph != NULL ? tks_listing_new (graph, kind, FALSE) : NULL;

  return listing != NULL && tks_invocation_print (invocation, listing->report, error);
}

static gboolean
run_duplicates (TksInvocation *invocation, GError **error)
{
  return print_listing (invocation, TKS_LISTING_DUPLICATES, error);
}

static gboolean
run_fragmentation (TksInvocation *invocation, GError **error)
{
  return print_listing (invocation, TKS_LISTING_FRAGMENTATION, error);
}

const TksCommand *const tks_snapshot_commands[] = {
  &(const TksCommand){ "census", "FILE", N_ ("Count the closures of each kind"),
                       TKS_SNAPSHOT_FLAGS "snapshot: by retained sort", run_census },
  &(const TksCommand){ "dominators", "FILE", N_ ("List the closures that retain most"),
                       TKS_SNAPSHOT_FLAGS, run_dominators },
  &tks_command_retainers,
  &(const TksCommand){ "inspect", "FILE", N_ ("Show a closure’s fields and referrers"),
                       TKS_SNAPSHOT_FLAGS, run_inspect },
  &(const TksCommand){ "threads", "FILE", N_ ("List the threads, or show one’s stack"),
                       TKS_SNAPSHOT_FLAGS, run_threads },
  &(const TksCommand){ "duplicates", "FILE",
                       N_ ("List strings and byte arrays that are held more than once"),
                       TKS_SNAPSHOT_FLAGS, run_duplicates },
  &(const TksCommand){ "fragmentation", "FILE", N_ ("Show how full the pinned blocks are"),
                       TKS_SNAPSHOT_FLAGS, run_fragmentation },
  &tks_command_save,
  NULL,
};

const TksCommand tks_command_snapshot = {
  "snapshot", NULL, N_ ("Take a heap snapshot, or find what retains memory in one")
};
