/* The table of ticky counters, beside the source of the one that is picked. */
#pragma once

#include "ui/widgets/tks-table-view.h"
#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_TICKY_VIEW (tks_ticky_view_get_type ())
G_DECLARE_FINAL_TYPE (TksTickyView, tks_ticky_view, TKS, TICKY_VIEW, AdwBin)

/* Shows the session's selection. Takes over @pattern, which may be NULL. */
void tks_ticky_view_refresh (TksTickyView *self, TksSession *session, GRegex *pattern);

TksTableView *tks_ticky_view_get_table (TksTickyView *self);
