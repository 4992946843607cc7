/* What each function costs on both sides, over any number of runs. Keeps nothing of a run. */

#pragma once

#include "analysis/compare/tks-estimate.h"
#include "analysis/shapes/tks-tree.h"

typedef enum
{
  TKS_COST_SELF,
  TKS_COST_TOTAL,
  TKS_COST_CHARGED, /* With the libraries that it calls, if it is the user's own. */
  TKS_N_COSTS,
} TksCostKind;

typedef struct
{
  TksFrame frame;
  guint32 subject; /* Its frame in the pictures, or a number beyond those. */
  gboolean is_present[TKS_N_SIDES];
  TksMoments costs[TKS_N_COSTS][TKS_N_SIDES]; /* As they are shown. */
  double weights[TKS_N_SIDES]; /* Of self cost, summed over the runs, like the next. */
  double times_ns[TKS_N_COSTS][TKS_N_SIDES];
  TksEstimate estimates[TKS_N_COSTS];
  guint32 counted_until; /* The end of its outermost call so far. */
} TksFunctionChange;

typedef struct
{
  TksLegend legend; /* Of the pictures. */
  TksCellType type;
  TksOwnership ownership;
  TksStrings *strings;
  GTree *functions; /* By stable key. */
  guint n_runs[TKS_N_SIDES];
  TksMoments wholes[TKS_N_SIDES];
  TksNoise noise;

  /* Once it is finished. */
  TksTable *table;
  double unmatched[TKS_N_SIDES]; /* The share of functions that the other side lacks. */
} TksFunctionDiff;

void tks_function_diff_init (TksFunctionDiff *self, const TksLegend *legend, gboolean is_relative,
                             const TksOwnership *ownership);
void tks_function_diff_clear (TksFunctionDiff *self);

/* @subjects, unless NULL, has the frame in the pictures for each of the tree's. */
void tks_function_diff_add (TksFunctionDiff *self, TksSide side, const TksTree *tree,
                            double lost_tick_share, const guint32 *subjects);

/* Unless it @lists_callers, a function without self cost has no row. */
void tks_function_diff_finish (TksFunctionDiff *self, TksCostKind order, gboolean lists_callers);

/* What a unit of @tree's weight is in the figures that are shown. */
double tks_function_diff_get_worth (const TksFunctionDiff *self, const TksTree *tree);

/* Holds the TksFunctionChange of each, in order of module and name. */
GPtrArray *tks_function_diff_list (const TksFunctionDiff *self);
