/* Which markers a chart shows. */
#pragma once

#include "model/tks-run.h"

/* Each list may be NULL, and is otherwise ended by NULL. Texts match as parts, and case counts. */
typedef struct
{
  GStrv included; /* If there are any, a marker must match one. */
  GStrv excluded; /* And it must match none of these. */
  gboolean takes_messages;
  gboolean takes_nothing;

  /* eventlog2html’s rule where both lists are given: either condition is enough. */
  gboolean included_outranks;
} TksMarkerFilter;

/* The result lasts no longer than @run. */
TksMarkers tks_markers_filter (const TksRun *run, const TksMarkerFilter *filter);
