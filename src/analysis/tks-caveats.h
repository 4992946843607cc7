/* The ways in which two runs were not recorded alike. */

#pragma once

#include "analysis/tks-pairing.h"
#include "analysis/tks-report.h"

TksTable *tks_caveat_table_new (TksPairing *pairing, TksReport *const summaries[TKS_N_SIDES]);
