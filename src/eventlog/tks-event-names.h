/* Names for the numbers that events carry. Each returns NULL for a number without one. */
#pragma once

#include "eventlog/tks-event-types.h"

/* Undoes the numbering of GHC 7.8.1 and 7.8.2, which @types gives away. */
guint tks_stop_status_normalise (const TksEventTypes *types, guint status);

/* Of a normalised status. Not translated: pass it to gettext to show it. */
const char *tks_stop_status_name (guint status);

/* As GHC's sources spell it, for 9.2 and later. */
const char *tks_closure_type_name (guint64 closure_type);
