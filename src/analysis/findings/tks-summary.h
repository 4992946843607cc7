/* What a file holds: the program, its profiles, and the figures of +RTS -s. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"

typedef enum
{
  TKS_FOR_THE_USER,
  TKS_FOR_OTHERS, /* Who do not get the program's own arguments. */
} TksAudience;

/* Profiles and figures cover @range. What is said of the program and the file does not.
 * @ownership may be NULL. */
TksReport *tks_summary_new (TksRun *run, TksSpan range, TksAudience audience,
                            const TksOwnership *ownership);

/* Its figures without the answer, which costs more than they do. */
TksReport *tks_figures_new (TksRun *run, TksSpan range);

/* Its answer, and what the recorder says of its own work. */
TksReport *tks_brief_new (TksRun *run);

/* Only a log has elapsed time. */
const char *tks_run_get_duration_title (const TksRun *run);

TksTable *tks_problem_table_new (TksRun *run);
