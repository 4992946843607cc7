/* +RTS -p prints costs only as percentages with one decimal. Thousands of rows can each round to
 * 0.0, so neither the rows' own percentages nor the differences of inherited ones add up.
 *
 * Every printed figure bounds the truth, though: a row's own cost, its subtree's, and its
 * function's in the flat table. Scaling the costs to fit each kind of bound in turn soon gives
 * costs that agree with all of them. */
#include "import/prof/tks-prof-rows.h"

#include <math.h>

#define N_ROUNDS 40

/* The first guess for a row that prints as 0.0. */
#define UNSEEN_PERCENT 0.002

typedef struct
{
  const TksProfRow *rows;
  gsize n_rows;
  TksWeight weight;
  double *costs; /* In percent. */
  double *scratch;
} Estimate;

static double
fit (double value, double printed)
{
  return isnan (printed) ? value
                         : CLAMP (value, printed - TKS_PERCENT_SLACK, printed + TKS_PERCENT_SLACK);
}

static void
fit_functions (Estimate *self, const double *flat_percent, gsize n_frames)
{
  g_autofree double *sums = g_new0 (double, n_frames);

  for (gsize i = 0; i < self->n_rows; i++)
    sums[self->rows[i].frame] += self->costs[i];
  for (gsize i = 0; i < self->n_rows; i++)
    {
      guint32 frame = self->rows[i].frame;
      if (sums[frame] > 0)
        self->costs[i] *= fit (sums[frame], flat_percent[frame]) / sums[frame];
    }
}

static void
fit_rows (Estimate *self)
{
  for (gsize i = 0; i < self->n_rows; i++)
    self->costs[i] = fit (self->costs[i], self->rows[i].own_percent[self->weight]);
}

static void
fit_subtrees (Estimate *self)
{
  double *totals = self->scratch;

  memcpy (totals, self->costs, self->n_rows * sizeof *totals);
  for (gsize i = self->n_rows - 1; i > 0; i--)
    totals[self->rows[i].parent] += totals[i];

  /* A parent's total is not needed again, so its factor takes its place. */
  for (gsize i = 0; i < self->n_rows; i++)
    {
      double wanted = i == 0 ? 100
                             : fit (totals[i] * totals[self->rows[i].parent],
                                    self->rows[i].inherited_percent[self->weight]);

      totals[i] = totals[i] > 0 ? wanted / totals[i] : 1;
      self->costs[i] *= totals[i];
    }
}

static double
leeway (const Estimate *self, gsize i, double direction, const double *flat_percent)
{
  const TksProfRow *row = &self->rows[i];
  double bound = MAX (row->own_percent[self->weight] + direction * TKS_PERCENT_SLACK, 0);

  return self->costs[i] > 0 && isnan (flat_percent[row->frame]) ? fabs (bound - self->costs[i]) : 0;
}

/* Scaling everything to 100 would push the large rows out of their bounds. The rows of functions
 * that the flat table does not pin down take up the difference instead. */
static void
fit_total (Estimate *self, const double *flat_percent)
{
  double shortfall = 100;
  double room = 0;

  for (gsize i = 0; i < self->n_rows; i++)
    shortfall -= self->costs[i];
  for (gsize i = 0; i < self->n_rows; i++)
    room += leeway (self, i, copysign (1, shortfall), flat_percent);
  for (gsize i = 0; i < self->n_rows && room > 0; i++)
    self->costs[i] += leeway (self, i, copysign (1, shortfall), flat_percent)
                      * CLAMP (shortfall / room, -1, 1);
}

/* Carrying the remainder from row to row keeps every subtree within one unit. */
static void
round_to_total (const Estimate *self, TksProfRows *rows, guint64 total)
{
  double sum = 0;
  double so_far = 0;
  guint64 given = 0;

  for (gsize i = 0; i < self->n_rows; i++)
    sum += self->costs[i];
  for (gsize i = 0; i < self->n_rows && sum > 0; i++)
    {
      so_far += self->costs[i];

      guint64 due = so_far >= sum ? total
                                  : MIN ((guint64) (so_far / sum * (double) total + 0.5), total);
      rows->at[i].costs[self->weight] = due - given;
      given = due;
    }
}

void
tks_prof_rows_estimate (TksProfRows *rows, TksWeight weight, guint64 total,
                        const double *flat_percent, gsize n_frames)
{
  g_autofree double *costs = g_new0 (double, rows->len);
  g_autofree double *scratch = g_new0 (double, rows->len);
  Estimate self = { rows->at, rows->len, weight, costs, scratch };

  /* With up to a thousand units, each percentage has only one count that prints as it. */
  gboolean is_exact = (double) total * 2 * TKS_PERCENT_SLACK <= 100;
  double unseen = (double) total * TKS_PERCENT_SLACK > 100 ? UNSEEN_PERCENT : 0;

  for (gsize i = 0; i < rows->len; i++)
    {
      costs[i] = fmax (rows->at[i].own_percent[weight], unseen);
      rows->at[i].costs[weight] = (guint64) (costs[i] / 100 * (double) total + 0.5);
    }
  if (is_exact)
    return;

  for (int round = 0; round < N_ROUNDS; round++)
    {
      fit_subtrees (&self);
      fit_functions (&self, flat_percent, n_frames);
      fit_rows (&self);
      fit_total (&self, flat_percent);
    }
  round_to_total (&self, rows, total);
}
