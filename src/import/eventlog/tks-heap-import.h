/* Heap censuses. */
#pragma once

#include "import/eventlog/tks-cost-centre-import.h"
#include "import/eventlog/tks-decoder.h"

typedef struct
{
  TksRun *run;
  TksCensusBuilder censuses;
  gboolean has_biography_filter;
  gboolean ends_censuses;      /* With an event, as from GHC 8.10 on. */
  TksIndexColumn node_buckets; /* For each of the run's stacks, or TKS_NONE. */
  GHashTable *label_buckets;   /* By the label's bytes, which may not be UTF-8. */
} TksHeapImport;

void tks_heap_import_init (TksHeapImport *self, TksRun *run);

/* Takes the events that begin the profile, and that begin and end a census. */
void tks_heap_import_event (TksHeapImport *self, const TksEvent *event);

/* Takes @rows of the decoder's samples. Outside a census they are ignored. */
void tks_heap_import_samples (TksHeapImport *self, TksDecoder *decoder, TksRows rows,
                              TksCostCentreImport *cost_centres);

void tks_heap_import_finish (TksHeapImport *self);
void tks_heap_import_clear (TksHeapImport *self);
