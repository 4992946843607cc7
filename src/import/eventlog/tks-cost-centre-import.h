/* Cost centres, their stacks, and time samples. */
#pragma once

#include "import/eventlog/tks-decoder.h"
#include "model/tks-run.h"

/* Those of the last stack, by depth. */
typedef guint32 TksRecentNodes[TKS_MAX_STACK_DEPTH + 1];

typedef struct
{
  TksRun *run;
  TksIdMap frames;             /* By cost-centre id. */
  TksIndexColumn small_frames; /* Likewise, for the small ids that GHC gives; or TKS_NONE. */
  TksRecentNodes *recent;      /* For each slot of the decoders; or NULL. */
} TksCostCentreImport;

void tks_cost_centre_import_define (TksCostCentreImport *self, const TksEvent *event);
void tks_cost_centre_import_samples (TksCostCentreImport *self, const TksDecoder *decoder,
                                     TksRows rows);
void tks_cost_centre_import_clear (TksCostCentreImport *self);

/* Returns the node of a stack as the log has it, with the leaf first. */
guint32 tks_cost_centre_import_stack (TksCostCentreImport *self, const guint8 *ids, guint32 depth);
