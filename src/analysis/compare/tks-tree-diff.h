/* The difference between the call trees of two runs. */

#pragma once

#include "analysis/compare/tks-diff-query.h"
#include "analysis/compare/tks-function-diff.h"
#include "analysis/compare/tks-pairing.h"

typedef struct
{
  TksQuery query; /* As it suits both sides. It borrows, and lasts until this is finished. */
  TksTree *firsts[TKS_N_SIDES]; /* Likewise. With each run's own frames. */
  TksFunctionDiff functions;

  /* Of the first run of each side, if wanted. They have the pairing's frames, and one unit. */
  TksTree *sides[TKS_N_SIDES];
  TksTree *both; /* Each stack weighs as on its heavier side, so what vanished is there too. */
} TksTreeDiff;

/* Starts with the runs of the pairing, which must have trees. */
void tks_tree_diff_init (TksTreeDiff *self, TksPairing *pairing, const TksDiffQuery *query);

/* Returns FALSE if @run lacks such a tree. */
gboolean tks_tree_diff_add (TksTreeDiff *self, TksSide side, TksRun *run, TksSpan range);
void tks_tree_diff_finish (TksTreeDiff *self, TksPairing *pairing, const TksDiffQuery *query);
void tks_tree_diff_clear (TksTreeDiff *self);
