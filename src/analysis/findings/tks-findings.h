/* The few things about a run that are worth a sentence. docs/findings.md has their conditions. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

/* The costliest first. @stats are those of @range. */
TksTable *tks_finding_table_new (const TksHeapStats *stats, TksSpan range);

/* Takes over @message. @flag is the one of the runtime that it advises, or NULL. */
void tks_finding_table_add (TksTable *table, const char *kind, guint32 subject, const char *title,
                            const char *flag, char *message);

/* Where the evidence of a kind of finding is: a page, and a topic that it can reveal. */
typedef struct
{
  const char *page;
  const char *topic;
  const char *label; /* Of the button; not translated. */
} TksEvidence;

/* NULL if there is none. */
const TksEvidence *tks_finding_get_evidence (const char *kind);
