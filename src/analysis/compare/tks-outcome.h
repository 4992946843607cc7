/* Did it help? What a comparison comes to, and what explains that. */

#pragma once

#include "analysis/compare/tks-comparison.h"

/* Adds the verdict, and the functions and bands that it names. */
void tks_report_outcome (TksReport *report, const TksComparison *comparison);
