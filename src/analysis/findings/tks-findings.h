/* The few things about a run that are worth a sentence. docs/findings.md has their conditions. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

/* Its last column is a small chart, or NULL.
 * The costliest first. @stats are those of @range. */
TksTable *tks_finding_table_new (const TksHeapStats *stats, TksSpan range);

/* For a finding with no flag and no chart. Takes over the last two. */
void tks_finding_table_add (TksTable *table, const char *kind, guint32 subject, const char *title,
                            char *figure, char *message);

/* How a verdict puts it, such as "memory grows by 14 MiB/s"; NULL if it does not belong there. */
char *tks_finding_dup_clause (const TksTable *findings, gsize row);

/* Where the evidence of a kind of finding is: a page, and a topic that it can reveal. */
typedef struct
{
  const char *page;
  const char *topic;
  const char *label; /* Of the button; not translated. */
} TksEvidence;

/* NULL if there is none. */
const TksEvidence *tks_finding_get_evidence (const char *kind);
