/* Names for the numbers that events carry. Each returns NULL for a number without one. */
#pragma once

#include "eventlog/tks-event-types.h"

/* Undoes the numbering of GHC 7.8.1 and 7.8.2, which @types gives away. */
static inline guint
tks_stop_status_normalise (const TksEventTypes *types, guint status)
{
  /* Those two releases put "reading an MVar" at 8 and moved the rest up. 7.8.3 moved it to 20,
   * and declares an otherwise unused event so that readers can tell. */
  if (status < 8 || !tks_event_types_declare (types, TKS_EVENT_USER_MARKER)
      || tks_event_types_declare (types, TKS_EVENT_HACK_BUG_T9003))
    return status;
  if (status == 8)
    return 20;
  return status > 8 && status < 20 ? status - 1 : status;
}

/* No runtime writes this status. It ends the part of a run before a flush of the log. */
#define TKS_STOPPED_FOR_FLUSH 30

/* Of a normalised status. Not translated: pass it to gettext to show it. */
const char *tks_stop_status_name (guint status);

/* As GHC's sources spell it, for 9.2 and later. */
const char *tks_closure_type_name (guint64 closure_type);

/* Those in which a capability tells of its own threads, collections and running totals. */
static inline gboolean
tks_event_is_of_schedule (guint16 id)
{
  return id <= TKS_EVENT_REQUEST_PAR_GC || (id >= TKS_EVENT_GC_IDLE && id <= TKS_EVENT_GC_DONE)
         || id == TKS_EVENT_GC_STATS_GHC || id == TKS_EVENT_HEAP_ALLOCATED
         || id == TKS_EVENT_SPARK_COUNTERS;
}
