/* The flags of eventlog2html, which “export” takes with their names and meanings. */
#pragma once

#include "cli/tks-invocation.h"

void tks_add_eventlog2html_flags (TksInvocation *invocation);

/* Refuses those that the view's run or its other flags leave nothing to do for. */
gboolean tks_check_eventlog2html_flags (const TksView *view, gboolean is_page, GError **error);
