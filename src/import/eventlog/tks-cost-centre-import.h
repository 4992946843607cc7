/* Cost centres, their stacks, and time samples. */
#pragma once

#include "import/eventlog/tks-decoder.h"
#include "model/tks-run.h"

typedef struct
{
  TksRun *run;
  TksIdMap frames;     /* By cost-centre id. */
  TksIndexColumn path; /* Scratch. */
} TksCostCentreImport;

void tks_cost_centre_import_define (TksCostCentreImport *self, const TksEvent *event);
void tks_cost_centre_import_samples (TksCostCentreImport *self, TksDecoder *decoder, TksRows rows);
void tks_cost_centre_import_clear (TksCostCentreImport *self);

guint32 tks_cost_centre_import_add_stack (TksCostCentreImport *self, TksDecoder *decoder,
                                          guint32 decoder_node);

/* The run's node for one of @decoder's. The run numbers stacks in order of first use. */
static inline guint32
tks_cost_centre_import_stack (TksCostCentreImport *self, TksDecoder *decoder, guint32 decoder_node)
{
  guint32 node = decoder->run_nodes.at[decoder_node];
  return node != TKS_NONE ? node : tks_cost_centre_import_add_stack (self, decoder, decoder_node);
}
