/* A snapshot's part of a summary. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "snapshot/tks-graph.h"

/* Adds a section, which is empty if @graph is NULL. */
void tks_report_snapshot (TksReport *report, TksGraph *graph);

/* Adds to a table of findings. A subject is a row of the listing that the finding is about. */
void tks_snapshot_add_findings (TksTable *findings, TksGraph *graph);

/* The main clause of its verdict. */
char *tks_snapshot_dup_gist (TksGraph *graph);
