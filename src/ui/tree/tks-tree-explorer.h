/* Every way to read a weighted tree: the four views over the flat table, with transforms, search,
 * details and source. Its options are the actions of the group "tree".
 *
 * Properties: "shows-details". */
#pragma once

#include "export/tks-export.h"
#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_TREE_EXPLORER (tks_tree_explorer_get_type ())
G_DECLARE_FINAL_TYPE (TksTreeExplorer, tks_tree_explorer, TKS, TREE_EXPLORER, AdwBin)

/* Call it once. The user can switch between the sources of time that the run has. */
void tks_tree_explorer_open (TksTreeExplorer *self, TksSession *session, TksTreeSource source);

/* Catches up with the session's selection. */
void tks_tree_explorer_refresh (TksTreeExplorer *self);

/* Refreshes, with the heap taken in one census, from 1, or with 0 as its mean. */
void tks_tree_explorer_set_census (TksTreeExplorer *self, gsize census_number);

/* As for a TksPage. */
void tks_tree_explorer_fill_export (TksTreeExplorer *self, TksExport *export);
void tks_tree_explorer_find (TksTreeExplorer *self);
void tks_tree_explorer_zoom (TksTreeExplorer *self, double factor);
gboolean tks_tree_explorer_step_back (TksTreeExplorer *self);
