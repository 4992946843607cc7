/* The source of what is picked, with its span marked and costs in the gutter.
 *
 * Properties: "is-wanted", without which it stays hidden. */
#pragma once

#include "analysis/shapes/tks-tree.h"
#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_SOURCE_PANE (tks_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (TksSourcePane, tks_source_pane, TKS, SOURCE_PANE, AdwBin)

void tks_source_pane_set_session (TksSourcePane *self, TksSession *session);

/* Hides the pane if @location names no file. The costs are those of @tree, which answers @query;
 * both may be NULL. */
void tks_source_pane_show (TksSourcePane *self, const char *location, TksTree *tree,
                           const TksQuery *query);
