/* Reports as aligned text or Markdown for people, and as JSON for programs. */
#pragma once

#include "cli/tks-invocation.h"
#include "export/tks-target.h"

TksOutput *tks_invocation_open_output (const TksInvocation *invocation, TksContent content,
                                       GError **error);

/* Prints @report where and how the flags say. */
gboolean tks_invocation_print (const TksInvocation *invocation, const TksReport *report,
                               GError **error);

/* Likewise, after the result of any --fail-above. Without a @comparison, that is of the view's run.
 */
gboolean tks_invocation_print_judged (const TksInvocation *invocation, TksReport *report,
                                      const TksComparison *comparison, GError **error);

/* Each table gives its first @limit rows, in its own order; 0 gives all. */
gboolean tks_report_write_text (const TksReport *report, guint64 limit, TksOutput *output,
                                GError **error);
gboolean tks_report_write_markdown (const TksReport *report, guint64 limit, TksOutput *output,
                                    GError **error);
gboolean tks_report_write_json (const TksReport *report, guint64 limit, TksOutput *output,
                                GError **error);

static inline gsize
tks_table_count_shown (const TksTable *table, guint64 limit)
{
  return limit > 0 && !table->is_whole ? MIN (limit, tks_table_count_rows (table))
                                       : tks_table_count_rows (table);
}
