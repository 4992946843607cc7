/* What is asked of a comparison. */

#pragma once

#include "analysis/compare/tks-side.h"
#include "analysis/shapes/tks-query.h"

#include <gio/gio.h>

/* Loads one more run. It may narrow @range, which is that of the side's first. */
typedef TksRun *(*TksRunLoader) (gpointer data, GFile *file, TksSide side, TksSpan *range,
                                 GError **error);

/* It borrows. */
typedef struct
{
  TksQuery query; /* For both sides. Its range is not used. */
  TksSpan ranges[TKS_N_SIDES];
  gboolean is_relative; /* Compares shares of each side's total. */
  gboolean ranks_by_total;
  gboolean wants_trees;

  /* The GFile of each run beyond the first; or NULL. Only one of them is in memory at a time. */
  GPtrArray *more[TKS_N_SIDES];
  TksRunLoader load;
  gpointer load_data;
} TksDiffQuery;
