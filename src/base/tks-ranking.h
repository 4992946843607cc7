/* Amounts that can be asked for by rank while more keep coming. They lie in sorted runs, each less
 * than half as long as the one before, so adding a few does not move them all. */
#pragma once

#include "base/tks-column.h"

/* All zeros is empty. */
typedef struct
{
  TksAmountColumn amounts; /* Append to it at will. */
  TKS_COLUMN (gsize) run_starts;
  gsize n_sorted;
} TksRanking;

void tks_ranking_clear (TksRanking *self);

/* The smallest has rank 0. */
guint64 tks_ranking_get (TksRanking *self, gsize rank);
