/* What stays nameless says why, and which flag would name it. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "model/tks-run.h"

/* Each is NULL if there is nothing to say. The first leaves out how to give an executable. */
char *tks_run_explain_addresses (const TksRun *run);
const char *tks_run_explain_private (const TksRun *run);

/* Adds to the latest section. */
void tks_report_nameless (TksReport *report, const TksRun *run);
