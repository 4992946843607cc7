#include "analysis/compare/tks-gate.h"

#include "base/tks-error.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

/* Returns the metric of METRIC=PERCENT. */
static char *
parse_limit (const char *text, double *percent, GError **error)
{
  gsize length = strcspn (text, "=");
  g_autofree char *metric = g_strndup (text, length);
  g_autofree char *keys = tks_totals_dup_keys ();
  const char *number = text + length + (text[length] == '=');
  char *end;

  *percent = g_ascii_strtod (number, &end);
  if (end == number || !isfinite (*percent) || (*end != '\0' && !g_str_equal (end, "%")))
    tks_fail (error, TKS_ERROR_ARGUMENT,
              _ ("--fail-above takes METRIC=PERCENT, such as allocated_bytes=5, and not “%s”"),
              text);
  else if (!tks_totals_have_key (metric))
    tks_fail (error, TKS_ERROR_ARGUMENT, _ ("There is no metric “%s”. These exist: %s"), metric,
              keys);
  else
    return g_steal_pointer (&metric);
  return NULL;
}

static const TksTotal *
find_total (const TksComparison *comparison, const char *metric)
{
  for (gsize i = 0; i < comparison->totals.len; i++)
    if (g_str_equal (comparison->totals.at[i].key, metric))
      return &comparison->totals.at[i];
  return NULL;
}

gboolean
tks_gate_check_limits (GStrv limits, GError **error)
{
  for (; limits != NULL && *limits != NULL; limits++)
    {
      double percent;
      g_autofree char *metric = parse_limit (*limits, &percent, error);

      if (metric == NULL)
        return FALSE;
    }
  return TRUE;
}

/* Whether @run may have had more of @metric than its file shows. */
static gboolean
may_have_lost (const TksRun *run, const char *metric)
{
  for (gsize i = 0; i < run->problems.len; i++)
    if (!run->problems.at[i].spares_totals
        || (run->problems.at[i].dropped_census && g_str_equal (metric, "peak_bytes")))
      return TRUE;
  return run->gaps.len > 0;
}

/* Allocation is read at collections, so between two of them it is not 0 but unknown. */
static gboolean
is_unmeasured (const TksTotal *total, TksSide side)
{
  return total->amounts[side] == 0
         && g_strv_contains ((const char *[]){ "allocated_bytes", "duration_ns", NULL },
                             total->key);
}

/* NULL if the total of @side can be relied on. */
static const char *
find_doubt (const TksComparison *comparison, const TksTotal *total, TksSide side)
{
  if (may_have_lost (comparison->pairing->runs[side], total->key))
    return side == TKS_BEFORE
               ? _ ("The file before is damaged or incomplete, so %s cannot be checked")
               : _ ("The file after is damaged or incomplete, so %s cannot be checked");
  return is_unmeasured (total, side)
             ? _ ("The range of time is too short to measure %s, so it cannot be checked")
             : NULL;
}

static void
append_line (GString *text, const char *format, const char *metric)
{
  g_autoptr (GString) line = g_string_new (format);

  g_string_replace (line, "%s", metric, 1);
  g_string_append (g_string_append (text, text->len > 0 ? "\n" : ""), line->str);
}

gboolean
tks_gate_judge (const TksComparison *comparison, GStrv limits, GError **error)
{
  g_autoptr (GString) failures = g_string_new (NULL);
  gboolean is_exceeded = FALSE;

  for (; limits != NULL && *limits != NULL; limits++)
    {
      double percent;
      g_autofree char *metric = parse_limit (*limits, &percent, NULL);
      const TksTotal *total = find_total (comparison, metric);

      if (total == NULL)
        return tks_fail (error, TKS_ERROR_NO_DATA,
                         _ ("The files do not both give %s, so it cannot be checked"), metric);

      TksChange change = tks_total_get_change (total);
      gboolean is_over = 100 * tks_change_get_difference (&change)
                         > percent * change.values[TKS_BEFORE];
      g_autofree char *before = tks_format_count (total->amounts[TKS_BEFORE]);
      g_autofree char *after = tks_format_count (total->amounts[TKS_AFTER]);
      const char *doubt = find_doubt (comparison, total, TKS_BEFORE);

      /* What the later run has lost could only add to an excess. */
      if (doubt == NULL && !is_over)
        doubt = find_doubt (comparison, total, TKS_AFTER);
      if (doubt != NULL)
        append_line (failures, doubt, metric);
      else if (is_over)
        g_string_append_printf (g_string_append (failures, failures->len > 0 ? "\n" : ""),
                                _ ("--fail-above %s is exceeded: it went from %s to %s"), *limits,
                                before, after);
      is_exceeded |= doubt == NULL && is_over;
    }
  return failures->len == 0
         || tks_fail (error, is_exceeded ? TKS_ERROR_EXCEEDED : TKS_ERROR_NO_DATA, "%s",
                      failures->str);
}
