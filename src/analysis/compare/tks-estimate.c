#include "analysis/compare/tks-estimate.h"

#include "base/tks-units.h"
#include <glib/gi18n.h>

/* A profile has hundreds of functions, so the usual two would mark several by chance alone. */
#define SAMPLING_DEVIATIONS 3

/* Beyond this, Student's distribution is as good as normal. */
#define MAX_FREEDOM 200
#define N_BISECTIONS 32

void
tks_moments_append (TksMoments *self, double value)
{
  double distance = value - self->mean;

  self->n++;
  self->mean += distance / self->n;
  self->squares += distance * (value - self->mean);
}

void
tks_moments_close (TksMoments *self, guint n_runs)
{
  for (; self->n < n_runs; self->open = 0)
    tks_moments_append (self, self->open);
}

void
tks_moments_add (TksMoments *self, guint run, double value)
{
  tks_moments_close (self, run);
  self->open += value;
}

/* The chance that |t| is below √freedom·tan(@angle). For whole degrees it is a finite series. */
static double
student_within (double angle, guint freedom)
{
  double cosine = cos (angle);
  double term = freedom % 2 == 1 ? cosine : 1;
  double sum = 0;

  for (guint power = freedom % 2; power + 2 <= freedom; power += 2)
    {
      sum += term;
      term *= cosine * cosine * (power + 1) / (power + 2);
    }
  return freedom % 2 == 1 ? (angle + sin (angle) * sum) / G_PI_2 : sin (angle) * sum;
}

/* What |t| exceeds with the chance @risk. Thousands of rows ask the same, so answers are kept. */
static double
student_limit (double risk, guint freedom)
{
  static _Thread_local double risks[MAX_FREEDOM + 1];
  static _Thread_local double limits[MAX_FREEDOM + 1];
  double low = 0;
  double high = G_PI_2;

  if (limits[freedom] > 0 && risks[freedom] == risk)
    return limits[freedom];
  for (int i = 0; i < N_BISECTIONS; i++)
    {
      double middle = (low + high) / 2;

      *(student_within (middle, freedom) < 1 - risk ? &low : &high) = middle;
    }
  risks[freedom] = risk;
  limits[freedom] = sqrt (freedom) * tan (high);
  return limits[freedom];
}

/* Pooled where the numbers of runs are equal, as that then holds whatever the two spreads are, and
 * where one side has no spread of its own. Otherwise Welch's. */
static double
margin_of_spread (const TksMoments *a, const TksMoments *b, double risk)
{
  double freedom = a->n + b->n - 2;
  double variance = (a->squares + b->squares) / freedom * (1.0 / a->n + 1.0 / b->n);

  if (a->n != b->n && MIN (a->n, b->n) > 1 && variance > 0)
    {
      double of_a = a->squares / (a->n - 1) / a->n;
      double of_b = b->squares / (b->n - 1) / b->n;

      variance = of_a + of_b;
      freedom = variance * variance / (of_a * of_a / (a->n - 1) + of_b * of_b / (b->n - 1));
    }
  return student_limit (risk, (guint) CLAMP (freedom, 1, MAX_FREEDOM)) * sqrt (variance);
}

/* The variance of the difference that sampling and steps give by themselves, if nothing changed.
 * Samples are Poisson. */
static double
least_variance (const TksMoments sides[TKS_N_SIDES], const TksNoise *noise,
                const double means[TKS_N_SIDES])
{
  double variance = 0;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    variance += means[side] * noise->sample[!side] / sides[!side].n
                + noise->step * noise->step / 4 / sides[side].n;
  return variance;
}

TksEstimate
tks_estimate (const TksMoments sides[TKS_N_SIDES], const TksNoise *noise, double risk)
{
  double means[] = { sides[TKS_BEFORE].mean, sides[TKS_AFTER].mean };
  TksEstimate self = { { { means[TKS_BEFORE], means[TKS_AFTER] }, { TRUE, TRUE } },
                       .margin = (double) NAN };
  TksSide cheaper = means[TKS_AFTER] > means[TKS_BEFORE] ? TKS_BEFORE : TKS_AFTER;
  double gap = means[!cheaper] - means[cheaper];

  /* The ticks that the cheaper side lost could all have been its cost. */
  double doubt = noise->rounding + means[cheaper] * noise->lost[cheaper];
  double deviation = sqrt (least_variance (sides, noise, means));

  if (sides[TKS_BEFORE].n + sides[TKS_AFTER].n > TKS_N_SIDES)
    {
      self.margin = doubt + noise->drift * means[cheaper]
                    + MAX (margin_of_spread (&sides[TKS_BEFORE], &sides[TKS_AFTER], risk),
                           deviation > 0 ? student_limit (risk, MAX_FREEDOM) * deviation : 0);
      self.is_judged = TRUE;
      self.is_beyond_chance = self.change.is_significant = gap > self.margin;
      return self;
    }

  gboolean is_sampled = noise->sample[TKS_BEFORE] > 0;
  gboolean shows = gap > doubt + (is_sampled ? SAMPLING_DEVIATIONS * deviation : 0);

  self.is_judged = is_sampled || noise->is_repeatable;
  self.is_beyond_chance = shows && gap > noise->chance_amount
                          && means[!cheaper] > noise->chance_ratio * means[cheaper];
  self.change.is_significant = is_sampled ? shows : self.is_beyond_chance;
  return self;
}

const char *
tks_explain_single_runs (void)
{
  return _ (
      "One run a side cannot tell a smaller change of time or memory from chance; “record --repeat 5” makes more.");
}

TksTrend
tks_estimate_get_trend (const TksEstimate *self)
{
  if (!self->change.is_significant)
    return TKS_TREND_NONE;
  return tks_change_get_difference (&self->change) > 0 ? TKS_TREND_WORSE : TKS_TREND_BETTER;
}

double
tks_estimate_get_bound (const TksEstimate *self, int end)
{
  double before = self->change.values[TKS_BEFORE];
  double bound = before > 0 ? tks_change_get_relative (&self->change) + end * self->margin / before
                            : (double) NAN;

  return bound < -1 ? -1 : bound;
}

char *
tks_estimate_dup_margin (const TksEstimate *self)
{
  if (isnan (tks_estimate_get_bound (self, 1)))
    return NULL;

  g_autofree char *share = tks_format_share (self->margin / self->change.values[TKS_BEFORE]);

  return g_strconcat ("±", share, NULL);
}

TksTable *
tks_figure_table_new (const char *title, gboolean has_margins)
{
  const TksTableColumn columns[] = {
    { NULL, title, TKS_CELL_TEXT },
    { NULL, _ ("Before"), TKS_CELL_TEXT },
    { NULL, _ ("After"), TKS_CELL_TEXT },
    { NULL, _ ("Change"), TKS_CELL_TEXT, .is_extra = TRUE },
    { "metric", NULL, TKS_CELL_TEXT },
    { "before", NULL, TKS_CELL_COUNT },
    { "after", NULL, TKS_CELL_COUNT },
    TKS_JUDGED ("relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE),
    { NULL, has_margins ? _ ("Margin") : NULL, TKS_CELL_TEXT },
    { NULL, _ ("Remark"), TKS_CELL_TEXT, .is_extra = TRUE },
    TKS_ESTIMATE_COLUMNS (""),
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));

  table->is_whole = table->has_figures_as_text = TRUE;
  return table;
}

static const char *
get_remark (const TksEstimate *self)
{
  if (tks_estimate_get_trend (self) == TKS_TREND_BETTER)
    return self->is_judged ? _ ("better") : _ ("probably better");
  if (tks_estimate_get_trend (self) == TKS_TREND_WORSE)
    return self->is_judged ? _ ("worse") : _ ("probably worse");
  if (tks_change_get_difference (&self->change) == 0)
    return NULL;
  return self->is_judged ? _ ("noise") : _ ("cannot tell");
}

void
tks_figure_table_add (TksTable *table, const char *key, const char *title, TksCellType type,
                      const TksEstimate *estimate)
{
  TksCell before = tks_change_get_cell (&estimate->change, TKS_BEFORE, type);
  TksCell after = tks_change_get_cell (&estimate->change, TKS_AFTER, type);
  char *difference = tks_cell_format (TKS_REAL (tks_change_get_difference (&estimate->change)),
                                      tks_cell_type_of_change (type));

  tks_table_add_row (table, (guint32) tks_table_count_rows (table),
                     (TksCell[]){
                         TKS_TEXT (title),
                         tks_table_take_text (table, tks_cell_format (before, type)),
                         tks_table_take_text (table, tks_cell_format (after, type)),
                         tks_table_take_text (table, difference),
                         TKS_TEXT (key),
                         before,
                         after,
                         TKS_RELATIVE_CELLS (estimate),
                         tks_table_take_text (table, tks_estimate_dup_margin (estimate)),
                         TKS_TEXT (get_remark (estimate)),
                         TKS_ESTIMATE_CELLS (estimate),
                     });
}
