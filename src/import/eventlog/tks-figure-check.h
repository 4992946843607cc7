/* Damage can leave an event well formed, with a figure that the rest of the log rules out. */
#pragma once

#include "model/tks-run.h"

/* Each kind that it drops becomes a problem of the run. */
void tks_run_drop_impossible_figures (TksRun *run);
