#include "cli/tks-print.h"

#include "analysis/compare/tks-gate.h"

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

static TksComparison *
compare_with_itself (const TksView *view)
{
  g_autoptr (TksPairing) pairing = tks_pairing_new (view->run, view->run, TKS_TREE_DEFAULT);

  return tks_comparison_new (
      pairing, &(TksDiffQuery){ tks_view_get_query (view), { view->range, view->range } });
}

gboolean
tks_invocation_print_judged (const TksInvocation *invocation, TksReport *report,
                             const TksComparison *comparison, GError **error)
{
  GStrv limits = invocation->view.output->limits;
  g_autoptr (TksComparison) own = limits != NULL && comparison == NULL
                                      ? compare_with_itself (&invocation->view)
                                      : NULL;
  g_autoptr (GError) failure = NULL;
  gboolean has_passed = limits == NULL
                        || tks_gate_judge (own != NULL ? own : comparison, limits, own != NULL,
                                           report, &failure);

  if (!tks_invocation_print (invocation, report, error))
    return FALSE;
  if (!has_passed)
    g_propagate_error (error, g_steal_pointer (&failure));
  return has_passed;
}
