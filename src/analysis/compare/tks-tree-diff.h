/* The difference between the call trees of two runs. */

#pragma once

#include "analysis/compare/tks-pairing.h"
#include "analysis/shapes/tks-table.h"
#include "analysis/shapes/tks-tree.h"

typedef struct
{
  TksQuery query; /* For both sides. Its range is not used. */
  TksSpan ranges[TKS_N_SIDES];
  gboolean is_relative; /* Compares shares of each side's total. */
  gboolean wants_trees;
} TksDiffQuery;

typedef struct
{
  TksUnit unit;
  TksTable *table;               /* Of self costs. A row's subject is a frame of the pairing. */
  double unmatched[TKS_N_SIDES]; /* The share of functions that the other side lacks. */

  /* Only if wanted. They have the pairing's frames, and one unit. */
  TksTree *sides[TKS_N_SIDES];
  TksTree *both; /* Each stack weighs as on its heavier side, so what vanished is there too. */
} TksTreeDiff;

/* The pairing must have trees. */
void tks_tree_diff_init (TksTreeDiff *self, TksPairing *pairing, const TksDiffQuery *query);
void tks_tree_diff_clear (TksTreeDiff *self);
