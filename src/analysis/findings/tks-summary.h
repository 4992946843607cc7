/* What a file holds: the program, its profiles, and the figures of +RTS -s. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"

typedef enum
{
  TKS_FOR_THE_USER,
  TKS_FOR_OTHERS, /* Who do not get the program's own arguments. */
} TksAudience;

/* Profiles and figures cover @range. What is said of the program and the file does not. */
TksReport *tks_summary_new (TksRun *run, TksSpan range, TksAudience audience);

/* Only a log has elapsed time. */
const char *tks_run_get_duration_title (const TksRun *run);

TksTable *tks_problem_table_new (TksRun *run);
