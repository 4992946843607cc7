/* One side of a comparison: which run it is, and its own time selection.
 *
 * Signals: "changed", when either has changed. */

#pragma once

#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_COMPARE_SIDE (tks_compare_side_get_type ())
G_DECLARE_FINAL_TYPE (TksCompareSide, tks_compare_side, TKS, COMPARE_SIDE, AdwBin)

void tks_compare_side_set_title (TksCompareSide *self, const char *title);

/* NULL until it has a run. */
TksSession *tks_compare_side_get_session (TksCompareSide *self);
void tks_compare_side_set_session (TksCompareSide *self, TksSession *session);

/* Takes the run of @session, with a selection of its own. */
void tks_compare_side_copy_session (TksCompareSide *self, TksSession *session);

/* The present run stays until the new one has loaded, and if that fails. */
void tks_compare_side_load (TksCompareSide *self, GFile *file);
void tks_compare_side_choose_file (TksCompareSide *self);
