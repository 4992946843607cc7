/* The tree of a report as it was read, and what makes a profile of it. */
#pragma once

#include "model/tks-run.h"

/* The weights that a text report gives as percentages: time and allocation. */
#define TKS_N_PERCENTAGES 2

/* Parents come before their children, and the first is the root. */
typedef struct
{
  guint32 parent;
  guint32 frame;
  guint64 costs[TKS_N_WEIGHTS]; /* Its own. */
  double own_percent[TKS_N_PERCENTAGES];
  double inherited_percent[TKS_N_PERCENTAGES]; /* NAN for a row that stands in for lost ones. */
} TksProfRow;

typedef TKS_COLUMN (TksProfRow) TksProfRows;

/* Fills in the run's cost centres, and the facts that follow from the report's totals. */
void tks_prof_rows_publish (const TksProfRows *rows, TksRun *run);

/* Fills in the rows' costs of @weight, from their percentages of @total. @flat_percent has the
 * percentage of each of @n_frames frames by the report's first table, or NAN. */
void tks_prof_rows_estimate (TksProfRows *rows, TksWeight weight, guint64 total,
                             const double *flat_percent, gsize n_frames);

/* A printed percentage is this close to the truth. */
#define TKS_PERCENT_SLACK 0.05
