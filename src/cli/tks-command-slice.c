#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-export-flags.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"
#include "export/tks-formats.h"

#include <glib/gi18n.h>

static gboolean
run_slice (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_auto (TksExport) export = TKS_EXPORT_INIT;
  const GOptionEntry entries[] = { tks_show_arguments_flag (&export), G_OPTION_ENTRY_NULL };

  invocation->keeps = TKS_KEEP_TABLES_AND_EVENTS;
  if (!tks_invocation_parse (invocation, arguments, entries, 1, error))
    return FALSE;
  if (invocation->output_path == NULL || invocation->json)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("A slice is an eventlog, so it needs -o and takes no --json"));

  export.format = TKS_EXPORT_SLICE;
  export.query.range = invocation->query.range;
  export.run = tks_input_load (invocation, invocation->files[0], &export.query, error);
  if (export.run == NULL || !tks_export_check (&export, error))
    return FALSE;

  g_autoptr (TksOutput) output = tks_invocation_open_output (invocation, TKS_CONTENT_EVENTLOG,
                                                             error);
  return output != NULL && tks_export_write (&export, output, error);
}

const TksCommand tks_command_slice = {
  "slice", "FILE -o OUT", N_ ("Write a range of time as a smaller eventlog"), 0, run_slice,
};
