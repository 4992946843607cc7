/* What the runs say of a change, and how sure that is. docs/compare.md has the method. */

#pragma once

#include "analysis/compare/tks-change.h"
#include "analysis/shapes/tks-table.h"

/* The mean and the spread of one figure over runs. All zeros has none. */
typedef struct
{
  guint n;
  double mean;
  double squares; /* Of the distances from the mean. */
  double open;    /* What run number @n has so far. */
} TksMoments;

/* For a figure that a run may lack, which then says nothing of it. */
void tks_moments_append (TksMoments *self, double value);

/* For a cost, which is 0 in each run that adds nothing to it. Runs come in order, from 0. Close it
 * at the number of runs before it is read. */
void tks_moments_add (TksMoments *self, guint run, double value);
void tks_moments_close (TksMoments *self, guint n_runs);

/* How a kind of figure varies between runs of one program. */
typedef struct
{
  double drift; /* A share by which two batches can differ, however little each of them spreads. */
  double step;  /* In which it moves, so that a few runs can all agree by chance. */

  /* With one run a side, chance does not pass both of these. */
  double chance_ratio;
  double chance_amount;
  gboolean is_repeatable; /* Then that is certain enough to judge by. */

  /* Of what is sampled. */
  double sample[TKS_N_SIDES]; /* What one sample is worth; or 0. */
  double lost[TKS_N_SIDES];   /* By what share of itself the figure may be too low. */
  double rounding;
} TksNoise;

#define TKS_NOISE_OF_TIME \
  {                       \
    0.02, 0, 1.5, 10e6    \
  }
#define TKS_NOISE_OF_GC_TIME \
  {                          \
    0.02, 0, 2, 50e6         \
  }
#define TKS_NOISE_OF_TAIL \
  {                       \
    0.05, 0, 3, 50e6      \
  }
#define TKS_NOISE_OF_RESIDENCY \
  {                            \
    0.01, 0, 1.5, 1 << 20      \
  }
#define TKS_NOISE_OF_COUNT \
  {                        \
    0.01, 1, 1.5, 5        \
  }
#define TKS_NOISE_OF_NOTHING \
  {                          \
    0, 0, 1, 0, TRUE         \
  }

/* The chance of a false alarm in one comparison, and how it is shared out. */
#define TKS_RISK_OF_ALL 0.05
#define TKS_RISK_OF_DURATION 0.015
#define TKS_RISK_OF_TOTALS 0.015
#define TKS_RISK_OF_FUNCTIONS 0.01
#define TKS_RISK_OF_BANDS 0.005
#define TKS_RISK_OF_RUNTIME 0.005

/* Half of @risk goes to the @n_large among @n_all, where a change matters most. */
static inline double
tks_share_risk (double risk, gboolean is_large, gsize n_large, gsize n_all)
{
  return risk / 2 / (double) MAX (is_large ? n_large : n_all - n_large, 1);
}

#define TKS_LARGE_SHARE 0.01

typedef struct
{
  TksChange change;          /* Of the means. Unless it is judged, significant means probable. */
  gboolean is_judged;        /* Whether the runs can tell. */
  gboolean is_beyond_chance; /* Also allowing for a busy machine, which no single run shows. */
  double margin;             /* Of the difference; NAN with one run a side. */
} TksEstimate;

/* @risk is the chance that equal figures are called different. Each side has at least one run. */
TksEstimate tks_estimate (const TksMoments sides[TKS_N_SIDES], const TksNoise *noise, double risk);

const char *tks_explain_single_runs (void);

/* Of a cost, where less is better. */
TksTrend tks_estimate_get_trend (const TksEstimate *self);

/* An end of the interval of the relative change: -1 or 1. */
double tks_estimate_get_bound (const TksEstimate *self, int end);

/* Such as "±3.1%"; NULL if there is no interval. */
char *tks_estimate_dup_margin (const TksEstimate *self);

/* What programs get of an estimate. */
#define TKS_ESTIMATE_COLUMNS(prefix)                                                            \
  { prefix "significant", NULL, TKS_CELL_FLAG }, { prefix "low", NULL, TKS_CELL_SHARE_CHANGE }, \
  {                                                                                             \
    prefix "high", NULL, TKS_CELL_SHARE_CHANGE                                                  \
  }
#define TKS_ESTIMATE_CELLS(self)                                                          \
  TKS_AMOUNT ((self)->is_judged ? (guint64) (self)->change.is_significant : TKS_UNKNOWN), \
      TKS_REAL (tks_estimate_get_bound (self, -1)), TKS_REAL (tks_estimate_get_bound (self, 1))

/* Two cells, for the columns of TKS_JUDGED(). */
#define TKS_DIFFERENCE_CELLS(self) \
  TKS_REAL (tks_change_get_difference (&(self)->change)), TKS_AMOUNT ((self)->change.is_significant)
#define TKS_RELATIVE_CELLS(self) \
  TKS_REAL (tks_change_get_relative (&(self)->change)), TKS_AMOUNT ((self)->change.is_significant)

/* A table of unlike figures. Each row has its own unit, so people get them as text. */
TksTable *tks_figure_table_new (const char *title, gboolean has_margins);
void tks_figure_table_add (TksTable *table, const char *key, const char *title, TksCellType type,
                           const TksEstimate *estimate);
