/* The .prof file that GHC writes beside a log or a .hp file. It alone has allocation, entries and
 * the members of retainer sets. */
#pragma once

#include "model/tks-run.h"

/* The files beside @path that may be it; none if @run has no use for one. */
GStrv tks_companion_list_paths (const TksRun *run, const char *path);

/* Does nothing unless both are of one run. Neither has been named. */
void tks_companion_merge (TksRun *run, const TksRun *report, const char *path);

/* The innermost cost centre of each member of the set that has @label; NULL if no report lists it.
 */
GStrv tks_run_list_retainers (const TksRun *run, const char *label);
