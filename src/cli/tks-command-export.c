#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-export-flags.h"
#include "cli/tks-export-uses.h"
#include "cli/tks-input.h"
#include "cli/tks-tree-flags.h"
#include "config.h"
#include "export/tks-formats.h"

#include <glib/gi18n.h>
#include <stdio.h>

static char *
dup_title (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup ("standard input") : g_filename_display_basename (path);
}

/* Unless it is told otherwise, it writes beside @input, as the tools that it replaces do. */
static gboolean
write_output (const TksInvocation *invocation, const TksExport *export, const char *input,
              GError **error)
{
  const char *suffix = g_str_equal (input, "-") ? NULL : tks_export_get_suffix (export);
  g_autofree const char **inputs = g_memdup2 (
      invocation->files, (g_strv_length (invocation->files) + 1) * sizeof (char *));
  g_autofree char *path = invocation->output_path != NULL || suffix == NULL
                              ? g_strdup (invocation->output_path)
                              : g_strconcat (input, export->pairing != NULL ? ".diff" : "", suffix,
                                             NULL);

  /* The file that it is made from takes the place of the format. */
  inputs[0] = input;
  if (!tks_export_check_uses (invocation, export, error) || !tks_export_check (export, error))
    return FALSE;

  g_autoptr (TksOutput) output = tks_target_open (path, tks_export_get_content (export), inputs,
                                                  error);
  if (output != NULL)
    tks_output_catch_signals (output);
  return output != NULL && tks_export_write (export, output, error);
}

static gboolean
export_file (const TksInvocation *invocation, TksExport *export, const char *path, GError **error)
{
  tks_query_clear (&export->query);
  g_clear_object (&export->run);
  g_free (export->title);
  export->title = dup_title (path);
  export->query = tks_query_copy (&invocation->query);
  export->run = tks_input_load (invocation, path, &export->query, error);
  return export->run != NULL && write_output (invocation, export, path, error);
}

static gboolean
export_comparison (const TksInvocation *invocation, TksExport *export, char *const *files,
                   GError **error)
{
  TksSpan ranges[] = { invocation->query.range, invocation->query.range };
  g_autofree char *before = dup_title (files[TKS_BEFORE]);
  g_autofree char *after = dup_title (files[TKS_AFTER]);

  export->pairing = tks_input_load_pair (invocation, files, ranges, error);
  if (export->pairing == NULL)
    return FALSE;
  export->run = g_object_ref (export->pairing->runs[TKS_BEFORE]);
  export->title = g_strconcat (before, " → ", after, NULL);
  export->query = tks_query_copy (&invocation->query);
  export->query.range = ranges[TKS_BEFORE];
  export->after_range = ranges[TKS_AFTER];
  return write_output (invocation, export, files[TKS_AFTER], error);
}

static gboolean
check_operands (const TksInvocation *invocation, const TksExport *export, gboolean compares,
                GError **error)
{
  guint n_files = g_strv_length (invocation->files) - 1;

  if (compares)
    return n_files == TKS_N_SIDES
           || tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                        _ ("--compare takes two files, before and after"));
  if (n_files == 0)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("Give a format and at least one file"));
  return n_files == 1 || (invocation->output_path == NULL && tks_export_get_suffix (export) != NULL)
         || tks_fail (
             error, TKS_ERROR_ARGUMENT, "%s",
             _ ("Several files cannot go to one output. Give one at a time, or two with --compare"));
}

static gboolean
run_export (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_auto (TksExport) export = TKS_EXPORT_INIT;
  TksExportMode mode;

  if (!tks_export_flags_parse (invocation, arguments, &export, &mode, error))
    return FALSE;
  if (mode == TKS_MODE_VERSION)
    return puts ("thunkscope-cli " TKS_VERSION) >= 0;
  if (!check_operands (invocation, &export, mode == TKS_MODE_COMPARISON, error))
    return FALSE;

  if (mode == TKS_MODE_COMPARISON)
    return export_comparison (invocation, &export, invocation->files + 1, error);
  for (char **path = invocation->files + 1; *path != NULL; path++)
    if (!export_file (invocation, &export, *path, error))
      return FALSE;
  return TRUE;
}

const TksCommand tks_command_export = {
  "export",
  "speedscope|folded|pprof|trace|html|flame|heap-chart|csv FILE…",
  N_ ("Write a page, a picture, a table, or a file for another tool"),
  0,
  run_export,
  tks_add_tree_flags,
};
