/* Ticky counters. Their definitions are written at exit, after the samples that use them. */
#pragma once

#include "model/tks-run.h"

typedef struct
{
  TksRun *run;
  gboolean has_running_totals; /* Early builds never reset their counters. */
  TksIdMap indices;            /* By address. */

} TksTickyImport;

void tks_ticky_import_event (TksTickyImport *self, const TksEvent *event);
void tks_ticky_import_finish (TksTickyImport *self);
void tks_ticky_import_clear (TksTickyImport *self);
