/* Limits on how much a total may rise from one run to the next. */
#pragma once

#include "analysis/compare/tks-comparison.h"

/* Fails unless each of @limits, which may be NULL, is a METRIC=PERCENT. */
gboolean tks_gate_check_limits (GStrv limits, GError **error);

/* Fails with TKS_ERROR_EXCEEDED; or with TKS_ERROR_NO_DATA if there is too little to judge by. */
gboolean tks_gate_judge (const TksComparison *comparison, GStrv limits, GError **error);
