#include "analysis/compare/tks-gate.h"

#include "analysis/compare/tks-limit.h"
#include "base/tks-error.h"
#include <glib/gi18n.h>

/* The limits are named beforehand, so they share this between them alone. */
#define RISK_OF_GATE 0.02

/* From the least grave. */
typedef enum
{
  PASSED,
  UNSUPPORTED, /* Above the limit, but by no more than chance. */
  UNCHECKED,
  EXCEEDED,
} Result;

/* What a limit is about. */
typedef struct
{
  TksMoments sides[TKS_N_SIDES];
  TksNoise noise;
  TksCellType type;
} Quantity;

gboolean
tks_gate_check_limits (GStrv limits, gboolean one_side, GError **error)
{
  for (; limits != NULL && *limits != NULL; limits++)
    {
      g_auto (TksLimit) limit;

      if (!tks_limit_parse (&limit, *limits, one_side, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
find_total (const TksComparison *comparison, const char *key, Quantity *found)
{
  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    if (comparison->has_total[kind] && g_str_equal (tks_metrics[kind].key, key))
      {
        *found = (Quantity){ { comparison->sides[TKS_BEFORE].totals.of[kind],
                               comparison->sides[TKS_AFTER].totals.of[kind] },
                             tks_metrics[kind].noise,
                             tks_metrics[kind].type };
        return TRUE;
      }
  return FALSE;
}

/* Returns how many functions go by @name. */
static guint
find_function (const TksFunctionDiff *diff, const char *name, Quantity *found)
{
  g_autoptr (GPtrArray) functions = diff->table != NULL ? tks_function_diff_list (diff)
                                                        : g_ptr_array_new ();
  guint n_found = 0;

  for (guint i = 0; i < functions->len; i++)
    {
      const TksFunctionChange *function = functions->pdata[i];
      const TksMoments *costs = function->costs[TKS_COST_TOTAL];
      g_autofree char *whole = tks_frame_dup_name (&function->frame);

      if (!g_str_equal (whole, name) && !g_str_equal (function->frame.name, name))
        continue;
      *found = (Quantity){ { costs[TKS_BEFORE], costs[TKS_AFTER] }, diff->noise, diff->type };
      n_found++;
    }
  return n_found;
}

static gboolean
find_rank (const TksDurationsChange *durations, TksRank rank, Quantity *found)
{
  if (durations == NULL || !tks_durations_are_paired (durations))
    return FALSE;
  *found = (Quantity){ { durations->ranks[rank][TKS_BEFORE], durations->ranks[rank][TKS_AFTER] },
                       *tks_rank_get_noise (rank),
                       TKS_CELL_DURATION };
  return TRUE;
}

/* Returns why it cannot be had, with a %s for it; or NULL. */
static const char *
find_quantity (const TksComparison *comparison, const TksLimit *limit, gboolean one_side,
               Quantity *found)
{
  const TksRuntimeDiff *runtime = &comparison->runtime;
  guint n_found;

  if (limit->kind == TKS_LIMIT_TOTAL)
    n_found = find_total (comparison, limit->name, found);
  else if (limit->kind == TKS_LIMIT_FUNCTION)
    n_found = find_function (&comparison->time.functions, limit->name, found);
  else
    n_found = find_rank (limit->kind == TKS_LIMIT_PAUSE
                             ? &runtime->pauses
                             : tks_runtime_diff_find (runtime, limit->name),
                         limit->rank, found);

  if (n_found == 0)
    return one_side ? _ ("The file does not give %s, so it cannot be checked")
                    : _ ("The files do not both give %s, so it cannot be checked");
  if (n_found > 1)
    return _ ("%s is in several modules. Write Module.name");
  return limit->type != TKS_CELL_SHARE && limit->type != found->type
             ? _ ("%s is not measured in that unit here, so it cannot be checked")
             : NULL;
}

/* Likewise, why the figure of @side may be too low. */
static const char *
find_doubt (const TksComparison *comparison, const TksLimit *limit, const Quantity *quantity,
            TksSide side, gboolean one_side)
{
  const TksRunSet *set = &comparison->sides[side];
  gboolean has_lost = set->lost_events
                      || (set->lost_census && g_str_equal (limit->subject, "peak_bytes"));

  if (has_lost && one_side)
    return _ ("The file is damaged or incomplete, so %s cannot be checked");
  if (has_lost)
    return side == TKS_BEFORE
               ? _ ("The file before is damaged or incomplete, so %s cannot be checked")
               : _ ("The file after is damaged or incomplete, so %s cannot be checked");

  /* Allocation is read at collections, so between two of them it is not 0 but unknown. */
  if (quantity->sides[side].mean == 0
      && g_strv_contains ((const char *[]){ "allocated_bytes", "duration_ns", NULL },
                          limit->subject))
    return _ ("The range of time is too short to measure %s, so it cannot be checked");
  return NULL;
}

static Result
judge_rise (const TksLimit *limit, const Quantity *quantity, double risk)
{
  TksEstimate estimate = tks_estimate (quantity->sides, &quantity->noise, risk);
  gboolean is_timed = quantity->type == TKS_CELL_DURATION || quantity->noise.sample[TKS_BEFORE] > 0;
  double difference = tks_change_get_difference (&estimate.change);

  if (100 * difference <= limit->amount * estimate.change.values[TKS_BEFORE])
    return PASSED;

  /* A limit below 0 demands a gain. A busy machine does not change sizes and counts. */
  if (limit->amount < 0 || (isnan (estimate.margin) && !is_timed))
    return EXCEEDED;
  return estimate.is_beyond_chance ? EXCEEDED : UNSUPPORTED;
}

static char *
format_mean (const Quantity *quantity, TksSide side)
{
  TksChange change = { { quantity->sides[TKS_BEFORE].mean, quantity->sides[TKS_AFTER].mean } };

  return tks_cell_format (tks_change_get_cell (&change, side, quantity->type), quantity->type);
}

static char *
explain (const TksLimit *limit, const Quantity *quantity, Result result)
{
  g_autofree char *before = format_mean (quantity, TKS_BEFORE);
  g_autofree char *after = format_mean (quantity, TKS_AFTER);

  if (limit->type != TKS_CELL_SHARE)
    return g_strdup_printf (result == EXCEEDED ? _ ("--fail-above %s is exceeded: it is %s")
                                               : _ ("%s holds: it is %s"),
                            limit->text, after);
  if (result == UNSUPPORTED)
    return g_strdup_printf (
        _ ("%s went from %s to %s, which these runs cannot tell from chance. More runs could"),
        limit->subject, before, after);
  return g_strdup_printf (result == EXCEEDED
                              ? _ ("--fail-above %s is exceeded: it went from %s to %s")
                              : _ ("%s holds: it went from %s to %s"),
                          limit->text, before, after);
}

static Result
judge (const TksComparison *comparison, const TksLimit *limit, gboolean one_side, double risk,
       char **message)
{
  Quantity quantity = { 0 };
  const char *doubt = find_quantity (comparison, limit, one_side, &quantity);
  Result result = PASSED;

  if (doubt == NULL && limit->type == TKS_CELL_SHARE)
    {
      doubt = find_doubt (comparison, limit, &quantity, TKS_BEFORE, one_side);
      result = judge_rise (limit, &quantity, risk);
    }
  else if (quantity.sides[TKS_AFTER].mean > limit->amount)
    result = EXCEEDED;

  /* What the later run has lost could only add to an excess. */
  if (doubt == NULL && result != EXCEEDED)
    doubt = find_doubt (comparison, limit, &quantity, TKS_AFTER, one_side);
  if (doubt == NULL)
    {
      *message = explain (limit, &quantity, result);
      return result;
    }

  GString *text = g_string_new (doubt);

  g_string_replace (text, "%s", limit->subject, 1);
  *message = g_string_free (text, FALSE);
  return UNCHECKED;
}

static void
report_result (TksReport *report, TksTable *table, Result worst, guint n_worst)
{
  static const TksTrend trends[] = { TKS_TREND_BETTER, TKS_TREND_NONE, TKS_TREND_WORSE,
                                     TKS_TREND_WORSE };
  const char *sentences[] = {
    _ ("Passed: every limit holds."),
    _ ("Passed, but these runs cannot settle every limit."),
    ngettext ("Failed: a limit cannot be checked.", "Failed: some limits cannot be checked.",
              n_worst),
    ngettext ("Failed: a limit is exceeded.", "Failed: some limits are exceeded.", n_worst),
  };
  gsize first = report->sections.len;

  tks_report_add_verdict (report, "gate", sentences[worst], trends[worst]);
  tks_report_add (report, "passed", NULL, TKS_CELL_FLAG, TKS_AMOUNT (worst < UNCHECKED));
  tks_report_begin_section (report, "gate", _ ("Limits"));
  tks_report_set_table (report, "rows", table);
  tks_report_lead_with (report, first);
}

gboolean
tks_gate_judge (const TksComparison *comparison, GStrv limits, gboolean one_side, TksReport *report,
                GError **error)
{
  static const char *const keys[] = { "passed", "unsupported", "unchecked", "exceeded" };
  const TksTableColumn columns[] = { { "limit", NULL, TKS_CELL_TEXT },
                                     { "result", NULL, TKS_CELL_TEXT },
                                     { "message", _ ("Result"), TKS_CELL_TEXT } };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  g_autoptr (GString) failures = g_string_new (NULL);
  guint counts[G_N_ELEMENTS (keys)] = { 0 };
  Result worst = PASSED;

  table->is_whole = TRUE;
  for (GStrv text = limits; *text != NULL; text++)
    {
      g_auto (TksLimit) limit;
      char *message;

      tks_limit_parse (&limit, *text, one_side, NULL);

      Result result = judge (comparison, &limit, one_side, RISK_OF_GATE / g_strv_length (limits),
                             &message);

      tks_table_add_row (table, TKS_NONE,
                         (TksCell[]){ tks_table_take_text (table, g_utf8_make_valid (*text, -1)),
                                      TKS_TEXT (keys[result]),
                                      tks_table_take_text (table, message) });
      if (result >= UNCHECKED)
        g_string_append (g_string_append (failures, failures->len > 0 ? "\n" : ""), message);
      worst = MAX (worst, result);
      counts[result]++;
    }
  report_result (report, table, worst, counts[worst]);
  return worst < UNCHECKED
         || tks_fail (error, worst == EXCEEDED ? TKS_ERROR_EXCEEDED : TKS_ERROR_NO_DATA, "%s",
                      failures->str);
}
