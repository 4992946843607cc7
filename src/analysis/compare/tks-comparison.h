/* What changed between two sides: runs, ranges of one run, or sets of runs. Reference-counted, and
 * never changed. */

#pragma once

#include "analysis/compare/tks-heap-diff.h"
#include "analysis/compare/tks-runtime-diff.h"
#include "analysis/compare/tks-setups.h"
#include "analysis/compare/tks-tree-diff.h"

typedef struct
{
  TksTotals totals;
  TksSetups setups;
  guint n_damaged;
  gboolean lost_events; /* So its totals may be too low. */
  gboolean lost_census;
} TksRunSet;

typedef struct
{
  TksPairing *pairing; /* The first run of each side, which the pictures show. */
  TksRunSet sides[TKS_N_SIDES];
  gboolean has_total[TKS_N_METRICS]; /* On both sides. */
  TksEstimate totals[TKS_N_METRICS];
  TksTreeDiff time; /* This and the next have no table unless both sides have one. */
  TksHeapDiff heap;
  TksRuntimeDiff runtime;
  TksTable *census; /* This and the next are of snapshots. */
  TksTable *paths;
  TksTable *caveats;
  GError *error; /* Of a further run. */
} TksComparison;

TksComparison *tks_comparison_new (TksPairing *pairing, const TksDiffQuery *query);
TksComparison *tks_comparison_ref (TksComparison *self);
void tks_comparison_unref (TksComparison *self);

/* Fails, saying why, if a run could not be read or the runs have nothing in common. */
gboolean tks_comparison_check (const TksComparison *self, GError **error);

static inline gboolean
tks_comparison_is_of_single_runs (const TksComparison *self)
{
  return self->sides[TKS_BEFORE].totals.n_runs + self->sides[TKS_AFTER].totals.n_runs
         == TKS_N_SIDES;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksComparison, tks_comparison_unref)
