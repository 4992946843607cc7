/* A run's spans as a profile. A frame is a name, with the module that GHC was compiling. */
#pragma once

#include "analysis/shapes/tks-query.h"

/* It lasts as long as @run. The first call takes as long as pairing the messages does. */
const TksProfile *tks_run_get_span_profile (const TksRun *run);

/* Adds each stack's own nanoseconds within @range, or the bytes of the spans that start there. */
void tks_span_profile_weigh (const TksRun *run, TksSpan range, TksWeight weight, guint64 *weights);
