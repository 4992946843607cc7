/* What a search of the flags has found. */

#pragma once

#include "analysis/shapes/tks-report.h"
#include "cli/tune/tks-tuner.h"

/* The plot is made of characters, and so only for people. */
TksReport *tks_tune_report_new (const TksTuner *tuner, gboolean with_plot);
