/* The ways in which two runs were not recorded alike. */

#pragma once

#include "analysis/compare/tks-pairing.h"
#include "analysis/shapes/tks-report.h"

TksTable *tks_caveat_table_new (TksPairing *pairing, TksReport *const summaries[TKS_N_SIDES]);

/* Takes over @message. */
void tks_add_caveat (TksTable *table, const char *kind, char *message);
