/* Where a run's time went, in a few rows. It builds no tree, as every summary has it. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "model/tks-run.h"

typedef enum
{
  TKS_SPENT_MINE,
  TKS_SPENT_LIBRARIES,
  TKS_SPENT_HASKELL, /* Where those two cannot be told apart. */
  TKS_SPENT_GC,
  TKS_SPENT_RUNTIME,
  TKS_SPENT_KERNEL,
  TKS_SPENT_IDLE,
  TKS_N_SPENDINGS, /*< skip >*/
} TksSpending;

typedef struct
{
  const TksProfile *profile;
  guint64 total; /* In samples, without idle ones. */
  guint64 gc;
  TksTable *split;     /* A row's subject is a TksSpending. */
  TksTable *hottest;   /* A row's subject is a frame. */
  gboolean is_charged; /* Those are the user's functions, with the libraries that they call. */
} TksHotSpots;

/* The caller owns both tables, which may be empty. */
TksHotSpots tks_hot_spots_find (TksRun *run, TksSpan range, const TksOwnership *ownership);
