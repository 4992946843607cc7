#include "analysis/shapes/tks-durations.h"

#include <glib/gi18n.h>

static guint64
percentile (TksRanking *durations, guint percent)
{
  gsize count = durations->amounts.len;
  return count > 0 ? tks_ranking_get (durations, (count * percent + 99) / 100 - 1) : TKS_UNKNOWN;
}

static guint64
sum_of (const TksAmountColumn *durations, gsize first, gsize end)
{
  guint64 sum = 0;

  for (gsize i = first; i < end; i++)
    sum += durations->at[i];
  return sum;
}

TksSpread
tks_spread_of_ranking (TksRanking *durations, guint64 total_ns)
{
  return (TksSpread){ durations->amounts.len,     total_ns,
                      percentile (durations, 50), percentile (durations, 90),
                      percentile (durations, 99), percentile (durations, 100) };
}

TksSpread
tks_spread_of (TksAmountColumn *durations)
{
  TksRanking ranking = { 0 };

  tks_column_borrow (&ranking.amounts, durations);

  TksSpread spread = tks_spread_of_ranking (&ranking, sum_of (durations, 0, durations->len));
  tks_ranking_clear (&ranking);
  return spread;
}

void
tks_spread_report (const TksSpread *self, TksReport *report)
{
  tks_report_add (report, "count", _ ("Count"), TKS_CELL_COUNT, TKS_AMOUNT (self->count));
  tks_report_add (report, "total_ns", _ ("Total"), TKS_CELL_DURATION, TKS_AMOUNT (self->total_ns));
  tks_report_add (report, "median_ns", _ ("Median"), TKS_CELL_DURATION,
                  TKS_AMOUNT (self->median_ns));
  tks_report_add (report, "p90_ns", _ ("90th percentile"), TKS_CELL_DURATION,
                  TKS_AMOUNT (self->p90_ns));
  tks_report_add (report, "p99_ns", _ ("99th percentile"), TKS_CELL_DURATION,
                  TKS_AMOUNT (self->p99_ns));
  tks_report_add (report, "max_ns", _ ("Longest"), TKS_CELL_DURATION, TKS_AMOUNT (self->max_ns));
}

guint64
tks_histogram_get_limit (guint32 step)
{
  guint64 limit_ns = ((const guint64[]){ 1, 2, 5 })[step % 3];

  for (guint32 power = 0; power < step / 3; power++)
    limit_ns *= 10;
  return step + 1 < TKS_HISTOGRAM_STEPS ? limit_ns : G_MAXUINT64;
}

TksTable *
tks_histogram_new (const TksAmountColumn *durations)
{
  const TksTableColumn columns[] = {
    [TKS_HISTOGRAM_LIMIT] = { "up_to_ns", _ ("Up To"), TKS_CELL_DURATION },
    [TKS_HISTOGRAM_COUNT] = { "count", _ ("Count"), TKS_CELL_COUNT },
    [TKS_HISTOGRAM_TOTAL] = { "total_ns", _ ("Total"), TKS_CELL_DURATION },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  gsize first = 0;

  table->is_whole = TRUE;
  for (guint32 step = 0; first < durations->len; step++)
    {
      guint64 limit_ns = tks_histogram_get_limit (step);
      gsize end = tks_column_count_until (durations, limit_ns);

      if (end > 0)
        tks_table_add_row (table, step,
                           (TksCell[]){ TKS_AMOUNT (limit_ns), TKS_AMOUNT (end - first),
                                        TKS_AMOUNT (sum_of (durations, first, end)) });
      first = end;
    }
  return table;
}
