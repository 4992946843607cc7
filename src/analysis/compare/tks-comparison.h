/* What changed between two runs, or two ranges of one. Reference-counted, and never changed. */

#pragma once

#include "analysis/compare/tks-heap-diff.h"

typedef struct
{
  const char *key; /* As in a summary. */
  const char *title;
  TksCellType type;
  guint64 amounts[TKS_N_SIDES];
} TksTotal;

typedef struct
{
  TksPairing *pairing;
  TKS_COLUMN (TksTotal) totals; /* Those that both sides have. */
  TksTreeDiff time;             /* This and the next have no table unless both sides have one. */
  TksHeapDiff heap;
  TksReport *report;
} TksComparison;

/* The keys that a total can have, joined by commas. */
char *tks_totals_dup_keys (void);
gboolean tks_totals_have_key (const char *key);

TksChange tks_total_get_change (const TksTotal *self);

TksComparison *tks_comparison_new (TksPairing *pairing, const TksDiffQuery *query);
TksComparison *tks_comparison_ref (TksComparison *self);
void tks_comparison_unref (TksComparison *self);

/* Fails, saying why, if the runs have nothing in common. */
gboolean tks_comparison_check (const TksComparison *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksComparison, tks_comparison_unref)
