/* One side of a comparison: the runs that the page's options name for it, and their time selection.
 * What the user chooses here goes into those options.
 *
 * Signals: "changed", when it has other runs or another selection. */

#pragma once

#include "chart/tks-strip.h"
#include "view/options/tks-tree-options.h"
#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_COMPARE_SIDE (tks_compare_side_get_type ())
G_DECLARE_FINAL_TYPE (TksCompareSide, tks_compare_side, TKS, COMPARE_SIDE, AdwBin)

/* @own is the session of the tab. */
void tks_compare_side_set_up (TksCompareSide *self, TksSide side, TksSession *own,
                              TksCompareOptions *options);

/* Makes both show what the options name. The present runs stay until new ones have loaded, and if
 * that fails. */
void tks_compare_sides_follow (TksCompareSide *const sides[TKS_N_SIDES]);

/* That of its first run; NULL until it has one. */
TksSession *tks_compare_side_get_session (TksCompareSide *self);

/* The GFile of each further run; or NULL. */
GPtrArray *tks_compare_side_get_more (TksCompareSide *self);
void tks_compare_side_share_scales (TksCompareSide *self, TksStripScales scales);
void tks_compare_side_choose_files (TksCompareSide *self);
