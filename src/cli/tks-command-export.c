/* The commands “export” and “slice”. */
#include "cli/tks-commands.h"

#include "base/tks-error.h"
#include "cli/tks-eventlog2html.h"
#include "cli/tks-input.h"
#include "export/tks-formats.h"
#include "view/reports/tks-tables.h"

#include <glib/gi18n.h>

#define MIN_SIDE 16
#define MAX_SIDE 16000

/* Call it once the view has its runs, as they decide what a table holds. */
static gboolean
refuse_unused_flags (const TksExportFormat *format, const TksView *view, GError **error)
{
  const char *table = format->flags == NULL ? tks_view_get_table_name (view) : NULL;
  g_autofree char *obeyed = g_strconcat (
      "json output strict ", table != NULL ? "table " : "",
      table != NULL ? tks_view_get_table_flags (view) : format->flags, NULL);
  g_auto (GStrv) names = g_strsplit (obeyed, " ", -1);
  g_autofree char *command = g_strconcat ("export ", format->name,
                                          view->pairing != NULL ? " --compare" : "",
                                          table != NULL ? " --table " : NULL, table, NULL);
  g_autofree char *reason = g_strdup_printf (_ ("“%s” has no use for it"), command);

  const char *of_one_run = view->tree->query.grouping != TKS_GROUP_BY_FUNCTION ? "module"
                                                                               : TKS_BUCKET_FLAGS;

  for (guint i = 0; i < view->typed->len; i++)
    if (!g_strv_contains ((const char *const *) names, view->typed->pdata[i]))
      return tks_view_refuse (view, view->typed->pdata[i], reason, error);

  /* Without --table, --group-by has been read as that of the heap. */
  return (g_strcmp0 (table, "functions") != 0 || view->output->table != NULL
          || tks_view_refuse (view, "group-by", reason, error))
         && (view->pairing == NULL || tks_view_refuse (view, "colour-by", reason, error))
         && tks_view_refuse (view, view->pairing != NULL ? of_one_run : "relative", reason, error);
}

/* Unless it is told otherwise, it writes beside @input, as the tools that it replaces do. */
static gboolean
write_output (const TksInvocation *invocation, const TksExportFormat *format, const char *input,
              GError **error)
{
  const TksView *view = &invocation->view;
  gboolean is_beside = view->output->path == NULL && format->suffix != NULL
                       && !g_str_equal (input, "-");
  g_autofree char *path = is_beside ? g_strconcat (input, view->pairing != NULL ? ".diff" : "",
                                                   format->suffix, NULL)
                                    : g_strdup (view->output->path);
  g_autofree const char **inputs = g_memdup2 (
      invocation->files, (g_strv_length (invocation->files) + 1) * sizeof (char *));

  /* The file that it is made from takes the place of the format. */
  inputs[0] = input;
  if (!refuse_unused_flags (format, view, error)
      || !tks_check_eventlog2html_flags (view, g_str_equal (format->name, "html"), error)
      || !tks_export_check (format, view, error))
    return FALSE;

  g_autoptr (TksOutput) output = tks_target_open (path, format->content, inputs, error);
  if (output != NULL)
    tks_output_catch_signals (output);
  return output != NULL && tks_export_write (format, view, output, error);
}

static gboolean
check_operands (const TksInvocation *invocation, const TksExportFormat *format, gboolean compares,
                GError **error)
{
  guint n_files = g_strv_length (invocation->files) - 1;

  if (compares)
    return n_files == TKS_N_SIDES
           || tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                        _ ("--compare takes two files, before and after"));
  if (n_files == 0)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("Give a format and at least one file"));
  return n_files == 1 || (invocation->view.output->path == NULL && format->suffix != NULL)
         || tks_fail (
             error, TKS_ERROR_ARGUMENT, "%s",
             _ ("Several files cannot go to one output. Give one at a time, or two with --compare"));
}

static gboolean
is_side (guint64 pixels)
{
  return pixels == 0 || (pixels >= MIN_SIDE && pixels <= MAX_SIDE);
}

static const TksExportFormat *
choose_format (TksInvocation *invocation, GError **error)
{
  const TksOutputOptions *output = invocation->view.output;
  const char *name = invocation->files[0] != NULL ? invocation->files[0] : "";

  if (output->is_json && !g_str_equal (name, "html") && !g_str_equal (name, "chart-json"))
    tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
              _ ("An export has its own format, so --json applies only to html"));
  else if (!is_side (output->width) || !is_side (output->height))
    tks_fail (error, TKS_ERROR_ARGUMENT, _ ("A picture’s sides are from %d to %d pixels"), MIN_SIDE,
              MAX_SIDE);
  else
    return tks_export_find_format (output->is_json ? "chart-json" : name, error);
  return NULL;
}

/* --group-by is top's for a table or a tree of functions, and heap's for all else. */
static gboolean
read_grouping (TksView *view, const TksExportFormat *format, const char *grouping, GError **error)
{
  g_ptr_array_add (view->typed, (gpointer) "group-by");
  if (format->flags != NULL && strstr (format->flags, TKS_BAND_FLAGS) == NULL)
    return tks_view_group_frames (view, grouping, error);
  return tks_options_parse (
      g_strcmp0 (view->output->table, "functions") == 0 ? (gpointer) view->tree : view->heap,
      "group-by", grouping, error);
}

static gboolean
run_export (TksInvocation *invocation, GError **error)
{
  TksView *view = &invocation->view;
  g_autofree char *grouping = NULL;
  gboolean compares = FALSE;
  const GOptionEntry entries[] = {
    { "compare", 0, 0, G_OPTION_ARG_NONE, &compares,
      N_ ("Compare the two files, before and after") },
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &grouping,
      N_ ("Add buckets up by this, or frames by module or package"),
      "cost-centre|module|type|closure-type|binding|file|package" },
    G_OPTION_ENTRY_NULL,
  };
  const TksExportFormat *format;

  tks_add_eventlog2html_flags (invocation);
  if (!tks_invocation_parse (invocation, entries, TKS_ANY_NUMBER, error)
      || (format = choose_format (invocation, error)) == NULL
      || (grouping != NULL && !read_grouping (view, format, grouping, error))
      || (view->output->path != NULL
          && !tks_export_read_ending (format, view, view->output->path, error))
      || !check_operands (invocation, format, compares, error))
    return FALSE;

  if (format->content == TKS_CONTENT_EVENTLOG)
    invocation->keeps = TKS_KEEP_TABLES_AND_EVENTS;
  else if (g_strcmp0 (view->output->table, TKS_EVENTS_TABLE) == 0)
    invocation->keeps = TKS_KEEP_EVENTS;

  if (compares)
    return tks_input_load_pair (invocation, invocation->files + 1, error)
           && write_output (invocation, format, invocation->files[1 + TKS_AFTER], error);
  for (char **path = invocation->files + 1; *path != NULL; path++)
    if (!tks_input_load (invocation, *path, error)
        || !write_output (invocation, format, *path, error))
      return FALSE;
  return TRUE;
}

const TksCommand tks_command_export = {
  "export",
  "speedscope|folded|pprof|trace|html|flame|heap-chart|csv FILE…",
  N_ ("Write a page, a picture, a table, or a file for another tool"),
  TKS_INPUT_FLAGS TKS_NAME_FLAGS
  "tree: " TKS_TREE_FLAGS TKS_OWNERSHIP_FLAGS
  "colour-by relative grow-up heap: module chart memory output: table width height dark show-arguments page pick note with-source",
  run_export,
};

static gboolean
run_slice (TksInvocation *invocation, GError **error)
{
  invocation->keeps = TKS_KEEP_TABLES_AND_EVENTS;
  if (!tks_invocation_parse (invocation, NULL, 1, error))
    return FALSE;
  if (invocation->view.output->path == NULL || invocation->view.output->is_json)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("A slice is an eventlog, so it needs -o and takes no --json"));
  return tks_input_load (invocation, invocation->files[0], error)
         && write_output (invocation, tks_export_find_format ("slice", NULL), invocation->files[0],
                          error);
}

const TksCommand tks_command_slice = {
  "slice",
  "FILE -o OUT",
  N_ ("Write a range of time as a smaller eventlog"),
  TKS_INPUT_FLAGS "output: show-arguments",
  run_slice,
};
