/* What a log says about the program itself, and the markers, messages and thread labels that the
 * program set.
 */
#pragma once

#include "model/tks-run.h"

/* Events of other kinds are ignored. */
void tks_program_import_event (TksRun *run, TksRecentStrings *recent, const TksEvent *event,
                               guint32 thread);

/* Whether a binary message begins or ends a span of opentelemetry-haskell's. */
gboolean tks_event_is_of_otel (const TksEvent *event);
