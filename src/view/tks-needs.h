/* What a report, a table or an export needs of a view. Each fails, saying why and what to do. */
#pragma once

#include "view/tks-view.h"

typedef gboolean (*TksNeed) (const TksView *view, GError **error);

/* That @run has the tree of @query, and that each flag which was given applies to it. */
gboolean tks_check_tree (const TksView *view, const TksRun *run, const TksQuery *query,
                         GError **error);

gboolean tks_needs_nothing (const TksView *view, GError **error);
gboolean tks_needs_no_lanes (const TksView *view, GError **error);
gboolean tks_needs_functions (const TksView *view, GError **error);
gboolean tks_needs_censuses (const TksView *view, GError **error);

/* Censuses, or else the runtime's gauges. */
gboolean tks_needs_memory (const TksView *view, GError **error);
gboolean tks_needs_ticky (const TksView *view, GError **error);
gboolean tks_needs_schedule (const TksView *view, GError **error);
gboolean tks_needs_events (const TksView *view, GError **error);
