#include "analysis/compare/tks-outcome.h"

#include <glib/gi18n.h>

#define MAX_CLAUSES 2
#define MAX_CAUSES 2

/* Of a change, what a cause must explain; and of a total, a change that is worth explaining. */
#define NOTABLE_SHARE 0.1

/* For each trend, the figures that have it. */
typedef struct
{
  GString *text;
  guint count;
  gboolean is_judged;
} Clauses;

/* Returns whether it has changed. */
static gboolean
add_clause (Clauses by_trend[], const char *noun, const TksEstimate *estimate, TksCellType type)
{
  Clauses *clauses = &by_trend[tks_estimate_get_trend (estimate)];

  if (clauses == by_trend || clauses->count++ >= MAX_CLAUSES)
    return clauses != by_trend;

  g_autofree char *clause = tks_change_describe (&estimate->change, noun, type);

  g_string_append (g_string_append (clauses->text, clauses->count > 1 ? ", " : ""), clause);
  clauses->is_judged |= estimate->is_judged;
  return TRUE;
}

/* Figures that say much the same follow each other, up to TKS_N_METRICS. The first that has changed
 * speaks for them. */
static void
add_first_change (Clauses by_trend[], const TksComparison *comparison, const TksMetricKind *kind)
{
  while (*kind != TKS_N_METRICS
         && !add_clause (by_trend, _ (tks_metrics[*kind].noun), &comparison->totals[*kind],
                         tks_metrics[*kind].type))
    kind++;
}

/* Of the spans that take at least @least_ns of a run, the one that takes the most. */
static void
add_span (Clauses by_trend[], const TksRuntimeDiff *runtime, TksTrend trend, double least_ns)
{
  const TksDurationsChange *best = NULL;
  TksRank rank = TKS_RANK_MEDIAN;

  tks_column_foreach (span, &runtime->spans)
    for (TksRank each = TKS_RANK_MEDIAN; each <= TKS_RANK_99TH; each += TKS_RANK_99TH)
      if (tks_estimate_get_trend (&span->estimates[each]) == trend
          && span->totals_ns[TKS_BEFORE] / runtime->n_runs[TKS_BEFORE]
                     + span->totals_ns[TKS_AFTER] / runtime->n_runs[TKS_AFTER]
                 >= 2 * least_ns
          && (best == NULL || span->totals_ns[TKS_BEFORE] > best->totals_ns[TKS_BEFORE]))
        {
          best = span;
          rank = each;
        }
  if (best == NULL)
    return;

  g_autofree char *noun = g_strdup_printf (
      rank == TKS_RANK_MEDIAN ? _ ("the median of “%s”") : _ ("the 99th percentile of “%s”"),
      best->name);

  add_clause (by_trend, noun, &best->estimates[rank], TKS_CELL_DURATION);
}

#define METRICS(...) ((const TksMetricKind[]){ __VA_ARGS__, TKS_N_METRICS })

static void
find_changes (Clauses by_trend[], const TksComparison *comparison)
{
  add_first_change (by_trend, comparison, METRICS (TKS_METRIC_DURATION, TKS_METRIC_USER_TIME));
  add_first_change (by_trend, comparison,
                    METRICS (TKS_METRIC_CENSUS_PEAK, TKS_METRIC_RESIDENCY, TKS_METRIC_MEMORY,
                             TKS_METRIC_RESIDENT, TKS_METRIC_LIVE_SIZE));
  add_first_change (by_trend, comparison,
                    METRICS (TKS_METRIC_ALLOCATED, TKS_METRIC_PROFILED_ALLOCATED));
  add_first_change (by_trend, comparison, METRICS (TKS_METRIC_LONGEST_PAUSE));

  /* Beside a change of the whole, that of a small part would only blur the answer. */
  double least_ns = comparison->totals[TKS_METRIC_DURATION].change.is_significant
                        ? NOTABLE_SHARE
                              * comparison->totals[TKS_METRIC_DURATION].change.values[TKS_BEFORE]
                        : 0;

  add_span (by_trend, &comparison->runtime, TKS_TREND_BETTER, least_ns);
  add_span (by_trend, &comparison->runtime, TKS_TREND_WORSE, least_ns);
  if (by_trend[TKS_TREND_BETTER].count + by_trend[TKS_TREND_WORSE].count == 0)
    add_first_change (by_trend, comparison,
                      METRICS (TKS_METRIC_MUTATOR_TIME, TKS_METRIC_GC_TIME, TKS_METRIC_COPIED,
                               TKS_METRIC_CLOSURES));
}

static TksTable *
new_cause_table (void)
{
  const TksTableColumn columns[] = {
    { "kind", NULL, TKS_CELL_TEXT },           { "name", NULL, TKS_CELL_TEXT },
    { "module", NULL, TKS_CELL_TEXT },         { "location", NULL, TKS_CELL_TEXT },
    { "change", NULL, TKS_CELL_COUNT_CHANGE },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));

  table->is_whole = TRUE;
  return table;
}

typedef struct
{
  TksFrame frame; /* Only its texts. */
  double change;
} Cause;

static int
compare_causes (gconstpointer a, gconstpointer b)
{
  return TKS_COMPARE (fabs (((const Cause *) b)->change), fabs (((const Cause *) a)->change));
}

static void
consider (GArray *causes, TksFrame frame, double change, double whole_change)
{
  if (change * whole_change > 0 && fabs (change) >= NOTABLE_SHARE * fabs (whole_change))
    g_array_append_vals (causes, &(Cause){ frame, change }, 1);
}

/* @format has a %s for the list. */
static void
tell_causes (GString *verdict, const char *format, TksTable *table, const char *kind,
             GArray *causes, TksCellType type)
{
  g_autoptr (GString) list = g_string_new (NULL);
  g_autoptr (GString) sentence = g_string_new (format);

  g_array_sort (causes, compare_causes);
  for (guint i = 0; i < MIN (causes->len, MAX_CAUSES); i++)
    {
      const Cause *cause = &g_array_index (causes, Cause, i);
      g_autofree char *change = tks_cell_format (TKS_REAL (cause->change),
                                                 tks_cell_type_of_change (type));

      tks_frame_append_name (&cause->frame, g_string_append (list, i > 0 ? ", " : ""));
      g_string_append_printf (list, " (%s)", change);
      tks_table_add_row (table, TKS_NONE,
                         (TksCell[]){ TKS_TEXT (kind),
                                      tks_table_take_text (table, g_strdup (cause->frame.name)),
                                      tks_table_take_text (table, g_strdup (cause->frame.module)),
                                      tks_table_take_text (table, g_strdup (cause->frame.location)),
                                      TKS_REAL (cause->change) });
    }
  g_string_replace (sentence, "%s", list->str, 1);
  if (causes->len > 0)
    g_string_append (g_string_append_c (verdict, ' '), sentence->str);
}

static void
explain_by_functions (GString *verdict, TksTable *table, const TksFunctionDiff *diff)
{
  g_autoptr (GPtrArray) functions = tks_function_diff_list (diff);
  g_autoptr (GArray) causes = g_array_new (FALSE, FALSE, sizeof (Cause));
  TksEstimate whole = tks_estimate (diff->wholes, &diff->noise, TKS_RISK_OF_DURATION);
  double change = tks_change_get_difference (&whole.change);

  if (isnan (whole.margin) && fabs (tks_change_get_relative (&whole.change)) < NOTABLE_SHARE)
    return;
  for (guint i = 0; i < functions->len; i++)
    {
      const TksFunctionChange *function = functions->pdata[i];
      const TksChange *own = &function->estimates[TKS_COST_CHARGED].change;

      double charged = tks_change_get_difference (own);
      double total = tks_change_get_difference (&function->estimates[TKS_COST_TOTAL].change);

      /* Once the whole is known to have changed, what accounts for it needs no test of its own. */
      if (own->is_significant
          || (!isnan (whole.margin) && whole.change.is_significant
              && fabs (charged) > fabs (change) / 2))
        /* It is given with its total, unless most of that is another cause's. */
        consider (causes, function->frame,
                  charged * total > 0 && fabs (total) < 2 * fabs (charged) ? total : charged,
                  change);
    }
  tell_causes (verdict,
               change > 0 ? _ ("The cost rose most in %s.") : _ ("The cost fell most in %s."),
               table, "function", causes, diff->type);
}

static void
explain_by_bands (GString *verdict, TksTable *table, const TksHeapDiff *diff, double change)
{
  g_autoptr (GArray) causes = g_array_new (FALSE, FALSE, sizeof (Cause));

  tks_column_foreach (pair, &diff->pairs)
    if (pair->estimate.change.is_significant)
      consider (causes, (TksFrame){ "", pair->bucket.name, pair->bucket.location },
                tks_change_get_difference (&pair->estimate.change), change);
  tell_causes (verdict,
               change > 0 ? _ ("The heap grew most in %s.") : _ ("The heap shrank most in %s."),
               table, "band", causes, TKS_CELL_BYTES);
}

static void
explain_by_census (GString *verdict, TksTable *table, const TksTable *census, double change)
{
  g_autoptr (GArray) causes = g_array_new (FALSE, FALSE, sizeof (Cause));

  for (gsize row = 0; row < tks_table_count_rows (census); row++)
    consider (causes, (TksFrame){ "", tks_table_get (census, row, 0).text, "" },
              tks_table_look_up (census, row, "change_bytes").real, change);
  tell_causes (verdict,
               change > 0 ? _ ("The heap grew most in %s.") : _ ("The heap shrank most in %s."),
               table, "band", causes, TKS_CELL_BYTES);
}

static void
explain (GString *verdict, TksTable *table, const TksComparison *comparison)
{
  const TksChange *peak = &comparison->totals[TKS_METRIC_CENSUS_PEAK].change;
  const TksChange *live = &comparison->totals[TKS_METRIC_LIVE_SIZE].change;

  if (comparison->time.functions.table != NULL && comparison->time.functions.type != TKS_CELL_SHARE)
    explain_by_functions (verdict, table, &comparison->time.functions);
  if (comparison->heap.type == TKS_CELL_BYTES && peak->is_significant)
    explain_by_bands (verdict, table, &comparison->heap, tks_change_get_difference (peak));
  if (comparison->census != NULL && live->is_significant)
    explain_by_census (verdict, table, comparison->census, tks_change_get_difference (live));
}

static void
tell_of_nothing (GString *verdict, const TksComparison *comparison)
{
  const TksEstimate *time = &comparison->totals[TKS_METRIC_DURATION];
  g_autofree char *clause = tks_change_describe (&time->change, _ ("time"), TKS_CELL_DURATION);
  g_autofree char *margin = tks_estimate_dup_margin (time);

  if (!comparison->has_total[TKS_METRIC_DURATION])
    g_string_append (verdict, _ ("No clear change."));
  else if (margin != NULL)
    g_string_append_printf (verdict, _ ("No clear change: %s is within the noise of %s."), clause,
                            margin);
  else
    g_string_append_printf (verdict, _ ("No clear change: %s."), clause);
}

void
tks_report_outcome (TksReport *report, const TksComparison *comparison)
{
  static const char *const keys[] = { "unchanged", "better", "worse", "mixed" };
  g_autoptr (GString) gains = g_string_new (NULL);
  g_autoptr (GString) losses = g_string_new (NULL);
  g_autoptr (GString) verdict = g_string_new (NULL);
  Clauses by_trend[] = { [TKS_TREND_BETTER] = { gains }, [TKS_TREND_WORSE] = { losses } };
  TksTable *causes = new_cause_table ();

  find_changes (by_trend, comparison);
  if (gains->len > 0)
    g_string_append_printf (verdict,
                            by_trend[TKS_TREND_BETTER].is_judged ? _ ("Better: %s.")
                                                                 : _ ("Probably better: %s."),
                            gains->str);
  if (losses->len > 0)
    g_string_append_printf (g_string_append (verdict, gains->len > 0 ? " " : ""),
                            by_trend[TKS_TREND_WORSE].is_judged ? _ ("Worse: %s.")
                                                                : _ ("Probably worse: %s."),
                            losses->str);
  if (verdict->len == 0)
    tell_of_nothing (verdict, comparison);

  gsize gist_length = verdict->len;

  explain (verdict, causes, comparison);
  if (tks_comparison_is_of_single_runs (comparison) && comparison->census == NULL
      && comparison->pairing->runs[TKS_BEFORE] != comparison->pairing->runs[TKS_AFTER])
    g_string_append (g_string_append_c (verdict, ' '), tks_explain_single_runs ());

  guint outcome = (gains->len > 0) * TKS_TREND_BETTER + (losses->len > 0) * TKS_TREND_WORSE;

  tks_report_add_verdict (report, NULL, verdict->str,
                          outcome <= TKS_TREND_WORSE ? outcome : TKS_TREND_NONE);
  tks_column_last (&report->sections)->gist_length = gist_length;
  tks_report_add (report, "outcome", NULL, TKS_CELL_TEXT, TKS_TEXT (keys[outcome]));
  tks_report_set_table (report, "causes", causes);
}
