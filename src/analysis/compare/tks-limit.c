#include "analysis/compare/tks-limit.h"

#include "base/tks-error.h"
#include "base/tks-units.h"
#include <glib/gi18n.h>

static gboolean
parse_rank (TksLimit *self, const char *word, GError **error)
{
  static const char *const words[TKS_N_RANKS][2] = {
    { "median", "p50" }, { "p90", "p90" }, { "p99", "p99" }, { "max", "p100" }
  };

  for (self->rank = 0; self->rank < TKS_N_RANKS; self->rank++)
    if (g_str_equal (word, words[self->rank][0]) || g_str_equal (word, words[self->rank][1]))
      return TRUE;
  return tks_fail (error, TKS_ERROR_ARGUMENT,
                   _ ("A percentile is median, p90, p99 or max, and not “%s”"), word);
}

static gboolean
parse_subject (TksLimit *self, GError **error)
{
  const char *colon = strchr (self->subject, ':');
  const char *last_colon = strrchr (self->subject, ':');

  if (g_str_has_prefix (self->subject, "function:"))
    {
      self->kind = TKS_LIMIT_FUNCTION;
      self->name = g_strdup (colon + 1);
      return TRUE;
    }
  if (g_str_has_prefix (self->subject, "pause:"))
    {
      self->kind = TKS_LIMIT_PAUSE;
      return parse_rank (self, colon + 1, error);
    }
  if (g_str_has_prefix (self->subject, "span:") && last_colon > colon)
    {
      self->kind = TKS_LIMIT_SPAN;
      self->name = g_strndup (colon + 1, (gsize) (last_colon - colon - 1));
      return parse_rank (self, last_colon + 1, error);
    }

  g_autofree char *keys = tks_metrics_dup_keys ();
  g_autofree char *all = g_strconcat (keys, ", function:NAME, pause:p99, span:NAME:p99", NULL);

  self->name = g_strdup (self->subject);
  return tks_metric_find (self->name) != NULL
         || tks_fail (error, TKS_ERROR_ARGUMENT, _ ("There is no metric “%s”. These exist: %s"),
                      self->name, all);
}

static gboolean
parse_amount (TksLimit *self, const char *text, gboolean one_side)
{
  char *unit;
  guint64 ns;

  self->amount = g_ascii_strtod (text, &unit);
  if (unit == text || !isfinite (self->amount))
    return FALSE;
  unit += strspn (unit, " ");
  if (*unit == '\0' || g_str_equal (unit, "%"))
    self->type = *unit == '\0' && one_side ? TKS_CELL_COUNT : TKS_CELL_SHARE;
  else if (tks_parse_byte_unit (unit) > 0 && self->amount >= 0)
    {
      self->type = TKS_CELL_BYTES;
      self->amount *= (double) tks_parse_byte_unit (unit);
    }
  else if (tks_parse_time (text, &ns, NULL))
    {
      self->type = TKS_CELL_DURATION;
      self->amount = (double) ns;
    }
  else
    return FALSE;
  return TRUE;
}

static gboolean
check_unit (const TksLimit *self, gboolean one_side, GError **error)
{
  TksCellType type = self->kind == TKS_LIMIT_TOTAL ? tks_metric_find (self->name)->type
                                                   : TKS_CELL_DURATION;
  const char *example = type == TKS_CELL_BYTES ? "200MiB" : "50ms";

  if (self->type == type || (self->type == TKS_CELL_SHARE && !one_side)
      || (self->type == TKS_CELL_BYTES && self->kind == TKS_LIMIT_FUNCTION))
    return TRUE;
  if (self->type == TKS_CELL_SHARE)
    return tks_fail (
        error, TKS_ERROR_ARGUMENT,
        _ ("One run has nothing to rise from, so “%s” needs an amount in place of a percentage"),
        self->text);
  if (type == TKS_CELL_COUNT)
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s is a count, which has no unit"),
                     self->subject);
  return tks_fail (error, TKS_ERROR_ARGUMENT,
                   _ ("The limit of %s needs a unit that fits it, as in %s"), self->subject,
                   example);
}

gboolean
tks_limit_parse (TksLimit *self, const char *text, gboolean one_side, GError **error)
{
  /* Operators have it in their names. */
  const char *sign = strrchr (text, '=');

  *self = (TksLimit){ text };
  if (sign == NULL || !parse_amount (self, sign + 1, one_side))
    return tks_fail (
        error, TKS_ERROR_ARGUMENT,
        _ ("--fail-above takes METRIC=LIMIT, such as allocated_bytes=5%% or max_live_bytes=200MiB, and not “%s”"),
        text);
  self->subject = g_strndup (text, (gsize) (sign - text));
  return parse_subject (self, error) && check_unit (self, one_side, error);
}

void
tks_limit_clear (TksLimit *self)
{
  g_clear_pointer (&self->subject, g_free);
  g_clear_pointer (&self->name, g_free);
}
