#include "cli/tks-print.h"

TksOutput *
tks_invocation_open_output (const TksInvocation *invocation, TksContent content, GError **error)
{
  TksOutput *output = tks_target_open (invocation->view.output->path, content,
                                       (const char *const *) invocation->files, error);

  if (output != NULL)
    tks_output_catch_signals (output);
  return output;
}

gboolean
tks_invocation_print (const TksInvocation *invocation, const TksReport *report, GError **error)
{
  g_autoptr (TksOutput) output = tks_invocation_open_output (invocation, TKS_CONTENT_REPORT, error);
  __auto_type write = invocation->view.output->is_markdown ? tks_report_write_markdown
                                                           : tks_report_write_text;

  if (invocation->view.output->is_json)
    write = tks_report_write_json;
  return output != NULL && write (report, invocation->view.output->limit, output, error)
         && tks_output_finish (output, error);
}
