#include "analysis/compare/tks-runtime-diff.h"

#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/runtime/tks-user-spans.h"
#include <glib/gi18n.h>

static const struct
{
  const char *key;
  const char *title;
  TksNoise noise;
} ranks[TKS_N_RANKS] = {
  { "median_ns", N_ ("Median"), { 0.05, 0, 2, 1e6 } },
  { "p90_ns", N_ ("90th percentile"), { 0.05, 0, 3, 10e6 } },
  { "p99_ns", N_ ("99th percentile"), TKS_NOISE_OF_TAIL },
  { "max_ns", N_ ("Longest"), TKS_NOISE_OF_TAIL },
};

const TksNoise *
tks_rank_get_noise (TksRank rank)
{
  return &ranks[rank].noise;
}

/* Takes over @durations. */
static void
add_durations (TksDurationsChange *self, TksSide side, TksAmountColumn durations)
{
  TksSpread spread = tks_spread_of (&durations);
  const guint64 ranked[] = { spread.median_ns, spread.p90_ns, spread.p99_ns, spread.max_ns };
  g_autoptr (TksTable) histogram = tks_histogram_new (&durations);

  for (TksRank rank = 0; rank < TKS_N_RANKS && spread.count > 0; rank++)
    tks_moments_append (&self->ranks[rank][side], (double) ranked[rank]);
  for (gsize row = 0; row < tks_table_count_rows (histogram); row++)
    self->bars[side][histogram->subjects.at[row]] +=
        tks_table_get (histogram, row, TKS_HISTOGRAM_COUNT).amount;
  self->counts[side] += spread.count;
  self->totals_ns[side] += (double) spread.total_ns;
  tks_column_clear (&durations);
}

const TksDurationsChange *
tks_runtime_diff_find (const TksRuntimeDiff *self, const char *name)
{
  gpointer index;

  return self->indices != NULL && g_hash_table_lookup_extended (self->indices, name, NULL, &index)
             ? &self->spans.at[GPOINTER_TO_SIZE (index)]
             : NULL;
}

static TksDurationsChange *
ensure_span (TksRuntimeDiff *self, const char *name)
{
  const TksDurationsChange *known = tks_runtime_diff_find (self, name);

  if (known != NULL)
    return (TksDurationsChange *) known;
  if (self->indices == NULL)
    self->indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  tks_column_append (&self->spans, (TksDurationsChange){ g_strdup (name) });
  g_hash_table_insert (self->indices, tks_column_last (&self->spans)->name,
                       GSIZE_TO_POINTER (self->spans.len - 1));
  return tks_column_last (&self->spans);
}

static void
add_spans (TksRuntimeDiff *self, TksSide side, const TksRun *run, TksSpan range)
{
  const TksUserSpans *all = tks_run_get_user_spans (run);
  TksRows rows = tks_user_spans_within (all, range);
  g_autofree TksAmountColumn *by_name = g_new0 (TksAmountColumn, all->names.len + 1);

  for (gsize i = rows.first; i < rows.end; i++)
    {
      TksUserSpan span = tks_user_spans_get (all, i);

      if (span.is_closed)
        tks_column_append (&by_name[span.name], span.end_ns - span.start_ns);
    }
  for (gsize i = 0; i < all->names.len; i++)
    if (by_name[i].len > 0)
      add_durations (ensure_span (self, all->names.at[i].text), side, by_name[i]);
}

void
tks_runtime_diff_add (TksRuntimeDiff *self, TksSide side, const TksRun *run, TksSpan range)
{
  add_durations (&self->pauses, side, tks_pause_durations (run, range));
  if (tks_run_has_spans (run))
    add_spans (self, side, run, range);
  self->n_runs[side]++;
}

static void
judge (TksDurationsChange *self, double risk)
{
  for (TksRank rank = 0; rank < TKS_N_RANKS; rank++)
    self->estimates[rank] =
        tks_durations_are_paired (self)
            ? tks_estimate (self->ranks[rank], &ranks[rank].noise, risk / TKS_N_RANKS)
            : (TksEstimate){ { { (double) NAN, (double) NAN } }, .margin = (double) NAN };
}

static TksCell
get_rank (const TksDurationsChange *self, TksRank rank, TksSide side)
{
  return TKS_AMOUNT (self->counts[side] > 0 ? tks_round_amount (self->ranks[rank][side].mean)
                                            : TKS_UNKNOWN);
}

static TksCell
per_run (const TksRuntimeDiff *self, TksSide side, double sum)
{
  return TKS_AMOUNT (tks_round_amount (sum / self->n_runs[side]));
}

static TksTable *
tabulate_spans (const TksRuntimeDiff *self)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Span"), TKS_CELL_TEXT },
    { "before_median_ns", _ ("Median Before"), TKS_CELL_DURATION },
    { "after_median_ns", _ ("Median After"), TKS_CELL_DURATION },
    TKS_JUDGED ("median_relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE),
    /* Translators: the 99th percentile. */
    { "before_p99_ns", _ ("99th Before"), TKS_CELL_DURATION },
    { "after_p99_ns", _ ("99th After"), TKS_CELL_DURATION },
    TKS_JUDGED ("p99_relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE),
    { "before_max_ns", _ ("Longest Before"), TKS_CELL_DURATION, .is_extra = TRUE },
    { "after_max_ns", _ ("Longest After"), TKS_CELL_DURATION, .is_extra = TRUE },
    { "before_p90_ns", NULL, TKS_CELL_DURATION },
    { "after_p90_ns", NULL, TKS_CELL_DURATION },
    { "before_count", NULL, TKS_CELL_COUNT },
    { "after_count", NULL, TKS_CELL_COUNT },
    { "before_total_ns", NULL, TKS_CELL_DURATION },
    { "after_total_ns", NULL, TKS_CELL_DURATION },
    { "total_change", NULL, TKS_CELL_DURATION_CHANGE },
    TKS_ESTIMATE_COLUMNS ("median_"),
    TKS_ESTIMATE_COLUMNS ("p99_"),
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));

  for (guint32 i = 0; i < self->spans.len; i++)
    {
      const TksDurationsChange *span = &self->spans.at[i];
      TksCell before = per_run (self, TKS_BEFORE, span->totals_ns[TKS_BEFORE]);
      TksCell after = per_run (self, TKS_AFTER, span->totals_ns[TKS_AFTER]);

      tks_table_add_row (table, i,
                         (TksCell[]){
                             tks_table_take_text (table, g_strdup (span->name)),
                             get_rank (span, TKS_RANK_MEDIAN, TKS_BEFORE),
                             get_rank (span, TKS_RANK_MEDIAN, TKS_AFTER),
                             TKS_RELATIVE_CELLS (&span->estimates[TKS_RANK_MEDIAN]),
                             get_rank (span, TKS_RANK_99TH, TKS_BEFORE),
                             get_rank (span, TKS_RANK_99TH, TKS_AFTER),
                             TKS_RELATIVE_CELLS (&span->estimates[TKS_RANK_99TH]),
                             get_rank (span, TKS_RANK_LONGEST, TKS_BEFORE),
                             get_rank (span, TKS_RANK_LONGEST, TKS_AFTER),
                             get_rank (span, TKS_RANK_90TH, TKS_BEFORE),
                             get_rank (span, TKS_RANK_90TH, TKS_AFTER),
                             per_run (self, TKS_BEFORE, (double) span->counts[TKS_BEFORE]),
                             per_run (self, TKS_AFTER, (double) span->counts[TKS_AFTER]),
                             before,
                             after,
                             TKS_REAL ((double) after.amount - (double) before.amount),
                             TKS_ESTIMATE_CELLS (&span->estimates[TKS_RANK_MEDIAN]),
                             TKS_ESTIMATE_CELLS (&span->estimates[TKS_RANK_99TH]),
                         });
    }
  tks_table_set_order (table, "total_change");
  return table;
}

void
tks_runtime_diff_finish (TksRuntimeDiff *self)
{
  judge (&self->pauses, TKS_RISK_OF_RUNTIME / 2);
  for (gsize i = 0; i < self->spans.len; i++)
    judge (&self->spans.at[i], TKS_RISK_OF_RUNTIME / 2 / (double) self->spans.len);
  if (self->spans.len > 0)
    self->span_table = tabulate_spans (self);
  if (!tks_durations_are_paired (&self->pauses))
    return;
  self->pause_table = tks_figure_table_new (_ ("Pause"), !isnan (self->pauses.estimates->margin));
  for (TksRank rank = 0; rank < TKS_N_RANKS; rank++)
    tks_figure_table_add (self->pause_table, ranks[rank].key, _ (ranks[rank].title),
                          TKS_CELL_DURATION, &self->pauses.estimates[rank]);
}

TksTable *
tks_runtime_diff_dup_histogram (const TksRuntimeDiff *self, const TksDurationsChange *durations)
{
  const TksTableColumn columns[] = {
    [TKS_HISTOGRAM_LIMIT] = { "up_to_ns", _ ("Up To"), TKS_CELL_DURATION },
    [TKS_HISTOGRAM_COUNT] = { "after", _ ("After"), TKS_CELL_COUNT },
    [TKS_HISTOGRAM_TOTAL] = { NULL, NULL, TKS_CELL_DURATION },
    [TKS_HISTOGRAM_EARLIER] = { "before", _ ("Before"), TKS_CELL_COUNT },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  guint64 n_left = durations->counts[TKS_BEFORE] + durations->counts[TKS_AFTER];

  table->is_whole = TRUE;
  for (guint32 step = 0; n_left > 0; step++)
    {
      TksCell counts[TKS_N_SIDES];

      /* Rounded up, as the rare long ones are what people look for. */
      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        {
          counts[side] = TKS_AMOUNT ((durations->bars[side][step] + self->n_runs[side] - 1)
                                     / self->n_runs[side]);
          n_left -= durations->bars[side][step];
        }
      if (tks_table_count_rows (table) + counts[TKS_BEFORE].amount + counts[TKS_AFTER].amount > 0)
        tks_table_add_row (table, step,
                           (TksCell[]){ TKS_AMOUNT (tks_histogram_get_limit (step)),
                                        counts[TKS_AFTER], TKS_AMOUNT (TKS_UNKNOWN),
                                        counts[TKS_BEFORE] });
    }
  return table;
}

void
tks_runtime_diff_clear (TksRuntimeDiff *self)
{
  g_clear_pointer (&self->pause_table, tks_table_unref);
  g_clear_pointer (&self->span_table, tks_table_unref);
  g_clear_pointer (&self->indices, g_hash_table_unref);
  tks_column_clear (&self->spans);
}
