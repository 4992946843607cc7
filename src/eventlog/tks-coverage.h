/* What a slice says of the time that it covers. This is the description of a kind of event that the
 * header declares and the log never uses, so other tools pass over it. */
#pragma once

#include "base/tks-column.h"
#include "eventlog/tks-event-types.h"

typedef struct
{
  TksAmountColumn edges_ns; /* The start and the end of each stretch that was logged. */
  gboolean lacks_start;     /* So did the log that it was cut from. */
} TksCoverage;

/* Returns FALSE, with nothing to clear, unless the header has a sound one. */
gboolean tks_coverage_read (TksCoverage *self, const TksEventTypes *types);

/* Appends the header of @types, with @self declared last, where it replaces any other. */
void tks_coverage_write_header (const TksCoverage *self, const TksEventTypes *types, GString *log);
