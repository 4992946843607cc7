/* Whether a file that is read again still holds the same run, or that of a rerun. */
#pragma once

#include "model/tks-run.h"

/* Whether @later is @run, or @run and more. Both have kept their events. */
gboolean tks_run_is_beginning_of (const TksRun *run, const TksRun *later);
