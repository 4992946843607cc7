#include "cli/tks-print.h"

TksOutput *
tks_invocation_open_output (const TksInvocation *invocation, GError **error)
{
  return tks_output_open (invocation->output_path, (const char *const *) invocation->files, error);
}

gboolean
tks_invocation_print (const TksInvocation *invocation, const TksReport *report, GError **error)
{
  g_autoptr (TksOutput) output = tks_invocation_open_output (invocation, error);

  if (output == NULL)
    return FALSE;
  (invocation->json ? tks_report_append_json
   : invocation->markdown
       ? tks_report_append_markdown
       : tks_report_append_text) (report, invocation->limit, tks_output_get_buffer (output));
  return tks_output_finish (output, error);
}
