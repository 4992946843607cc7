/* One closure: what it is, its fields, and what points at it. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "snapshot/tks-graph.h"

typedef enum
{
  TKS_INSPECTION_FACTS,
  TKS_INSPECTION_FIELDS, /* This and the next have a table of closures. */
  TKS_INSPECTION_REFERRERS,
} TksInspectionSection;

/* Each table has at most @max_rows, unless that is 0. The fields of TKS_ROOTS_NODE are the roots.
 */
TksReport *tks_inspection_new (TksGraph *graph, guint32 node, guint64 max_rows);

/* Adds what @node is to the latest section. */
void tks_report_closure (TksReport *report, TksGraph *graph, guint32 node);
