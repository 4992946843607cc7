/* A garbled size can leave a census well-formed. The collection that took it gives it away. */
#pragma once

#include "model/tks-run.h"

/* Drops the censuses that are far above the live data, as a problem. The tables are sorted. */
void tks_run_drop_impossible_censuses (TksRun *run);
