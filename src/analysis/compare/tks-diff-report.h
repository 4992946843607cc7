/* A comparison as a report. */

#pragma once

#include "analysis/compare/tks-comparison.h"

TksReport *tks_diff_report_new (const TksComparison *comparison);
