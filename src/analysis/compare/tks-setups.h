/* Runs, told apart by how the runtime was set up. */

#pragma once

#include "analysis/compare/tks-totals.h"
#include "model/tks-run.h"

typedef struct
{
  char *source; /* What the user has called its runs. */
  GStrv flags;  /* Of the runtime, without those that only name files; and the GHC's version. */
  TksTotals totals;
} TksSetup;

/* All zeros has none. */
typedef TKS_COLUMN (TksSetup) TksSetups;

/* Those that can change how it runs. Each run needs names of its own for its files. */
GStrv tks_run_list_telling_flags (const TksRun *run);

/* The run joins the set-up with its flags among those from @first on, or starts one. */
void tks_setups_add (TksSetups *self, gsize first, const char *source, const TksRun *run,
                     const TksReport *figures);
void tks_setups_clear (TksSetups *self);

/* A row for each, judged against the first. */
TksTable *tks_setup_table_new (const TksSetups *self);

/* A verdict, and that table. */
TksReport *tks_setup_report_new (const TksSetups *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksSetups, tks_setups_clear)
