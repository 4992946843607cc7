/* Joins a band of an eventlog's -hi profile with the closures of a snapshot of the same program. */
#pragma once

#include "analysis/snapshot/tks-closure-set.h"
#include "base/tks-units.h"
#include "model/tks-heap.h"

/* The info table that an eventlog calls @band, or NULL if no closure or frame has it. */
const TksInfo *tks_graph_find_band (const TksGraph *graph, guint64 band);

/* The closures that make up the band. Like the runtime's census, it leaves out static ones. */
gboolean tks_closure_set_add_band (TksClosureSet *self, guint64 band);

typedef enum
{
  TKS_KINSHIP_SAME,     /* They agree on the source of the info tables that both know. */
  TKS_KINSHIP_UNPROVEN, /* One has no source information to check by. */
  TKS_KINSHIP_OTHER,
} TksKinship;

/* Whether the addresses of @heap's bands mean the same in @graph. Neither file says so itself. */
TksKinship tks_graph_check_kinship (const TksGraph *graph, const TksHeap *heap);
