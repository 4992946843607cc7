#include "analysis/snapshot/tks-band.h"
#include "analysis/snapshot/tks-retainers.h"
#include "analysis/tks-enums.h"
#include "base/tks-error.h"
#include "cli/snapshot/tks-snapshot-commands.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static gboolean
add_address (TksClosureSet *set, const char *address, GError **error)
{
  guint32 node = tks_find_closure (set->graph, address, error);

  if (node != TKS_NONE)
    tks_closure_set_add (set, node);
  return node != TKS_NONE;
}

static gboolean
add_name (TksClosureSet *set, TksListingKind kind, const char *name, GError **error)
{
  if (!tks_listing_check (set->graph, kind, error))
    return FALSE;

  g_autoptr (TksListing) listing = kind != TKS_LISTING_CONSTRUCTOR
                                       ? tks_listing_new (set->graph, kind, FALSE)
                                       : NULL;
  return (listing != NULL ? tks_closure_set_add_rows_called (set, listing, name)
                          : tks_closure_set_add_named (set, name))
         || tks_fail (error, TKS_ERROR_NO_DATA,
                      _ ("No closure is called “%s”. “snapshot census --by %s” lists the names"),
                      name, tks_enum_get_nick (TKS_TYPE_LISTING_KIND, kind));
}

static gboolean
add_band (TksClosureSet *set, const char *label, GError **error)
{
  guint64 band;

  if (!tks_parse_address (label, &band))
    return tks_fail (error, TKS_ERROR_ARGUMENT,
                     _ ("--band takes the label of a -hi band, such as 0x41ba78, not “%s”"), label);
  return tks_closure_set_add_band (set, band)
         || tks_fail (
             error, TKS_ERROR_NO_DATA,
             _ ("The snapshot has no closure of the band %s. They had died by then, or the eventlog is of another program"),
             label);
}

static gboolean
add_ignored (TksClosureSet *set, GStrv retainers, GError **error)
{
  for (; retainers != NULL && *retainers != NULL; retainers++)
    if (!(g_ascii_isdigit (**retainers)
              ? add_address (set, *retainers, error)
              : add_name (set, TKS_LISTING_CONSTRUCTOR, *retainers, error)))
      return FALSE;
  return TRUE;
}

static gboolean
run_retainers (TksInvocation *invocation, GError **error)
{
  g_autofree char *address = NULL;
  g_autofree char *name = NULL;

  g_autofree char *band = NULL;
  g_auto (GStrv) ignored_texts = NULL;
  const GOptionEntry entries[] = {
    { "address", 0, 0, G_OPTION_ARG_FILENAME, &address, N_ ("Of the closure at this address"),
      N_ ("ADDRESS") },
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &name,
      N_ ("Of a census row, such as main:Main:Order, Main.Order or THUNK_1_0"), N_ ("NAME") },

    { "band", 0, 0, G_OPTION_ARG_FILENAME, &band,
      N_ ("Of a band of the same program’s -hi profile"), N_ ("LABEL") },
    { "ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ignored_texts,
      N_ ("Find paths that do not pass this closure, or any with this name"), N_ ("ADDRESS|NAME") },
    G_OPTION_ENTRY_NULL,
  };
  TksGraph *graph = tks_snapshot_load (invocation, entries, error);

  if (graph == NULL)
    return FALSE;
  if (name == NULL && tks_view_find_flag (&invocation->view, "by") != NULL)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("--by needs --name"));

  g_autoptr (TksClosureSet) set = tks_closure_set_new (graph);
  g_autoptr (TksClosureSet) ignored = tks_closure_set_new (graph);
  if ((address != NULL && !add_address (set, address, error))
      || (name != NULL && !add_name (set, invocation->view.snapshot->census, name, error))
      || (band != NULL && !add_band (set, band, error))
      || !add_ignored (ignored, ignored_texts, error))
    return FALSE;
  if (set->count == 0)
    tks_closure_set_add_all (set);

  g_autoptr (TksRetainers) retainers = tks_retainers_new (set, ignored);
  tks_report_begin_section (retainers->report, NULL, _ ("All Paths, Merged"));
  tks_report_set_table (
      retainers->report, "tree",
      tks_path_tree_to_table (retainers->tree, graph, invocation->view.output->limit));
  return tks_invocation_print (invocation, retainers->report, error);
}

const TksCommand tks_command_retainers = {
  "retainers",
  "FILE",
  N_ ("Show what keeps a closure, or a row of the census, alive"),
  TKS_SNAPSHOT_FLAGS "snapshot: by",
  run_retainers,
};
