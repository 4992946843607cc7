/* A snapshot's part of a summary. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "snapshot/tks-graph.h"

/* Adds a section, which is empty if @graph is NULL. */
void tks_report_snapshot (TksReport *report, TksGraph *graph);

/* Adds to a table of findings. A subject is a row of the listing that the finding is about. */
void tks_snapshot_add_findings (TksTable *findings, TksGraph *graph);

/* Adds the @n_rows largest constructors and closure types to a table of the largest bands. */
void tks_snapshot_add_largest (TksTable *bands, TksGraph *graph, gsize n_rows);
