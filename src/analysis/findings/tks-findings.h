/* The few things about a run that are worth a sentence. docs/findings.md has their conditions. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

/* The costliest first. @stats are those of @range. */
TksTable *tks_finding_table_new (const TksHeapStats *stats, TksSpan range);

/* Takes over @message. @flag is the one of the runtime that it advises, or NULL. */
void tks_finding_table_add (TksTable *table, const char *kind, guint32 subject, const char *title,
                            const char *flag, char *message);
