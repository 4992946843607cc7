/* Passes or fails a comparison by limits, for continuous integration. */

#pragma once

#include "analysis/compare/tks-comparison.h"

/* Fails unless each of @limits, which may be NULL, is one. With @one_side they are for a single
 * run. */
gboolean tks_gate_check_limits (GStrv limits, gboolean one_side, GError **error);

/* Puts the result at the head of @report. A single run is judged as a comparison with itself.
 * Fails with TKS_ERROR_EXCEEDED; or with TKS_ERROR_NO_DATA if there is too little to judge by. */
gboolean tks_gate_judge (const TksComparison *comparison, GStrv limits, gboolean one_side,
                         TksReport *report, GError **error);
