/* The tables of a run or a comparison, by the names that --table takes. */
#pragma once

#include "view/tks-needs.h"

/* The one table that is too long to hold. It is written as it is read. */
#define TKS_EVENTS_TABLE "events"

/* These go by the view's name for it, or else take the first table that the run has data for. */
const char *tks_view_get_table_name (const TksView *view);
const char *tks_view_get_table_flags (const TksView *view);
gboolean tks_needs_table (const TksView *view, GError **error);
TksTable *tks_view_make_table (const TksView *view, GError **error);

/* Without the program's own arguments, unless the view is to show them. */
TksReport *tks_view_summarise_for_others (const TksView *view);
