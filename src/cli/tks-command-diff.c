#include "analysis/tks-comparison.h"
#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

typedef struct
{
  char *from[TKS_N_SIDES];
  char *to[TKS_N_SIDES];
  GStrv thresholds;
  gboolean is_relative;
} Flags;

static void
clear_flags (Flags *flags)
{
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_free (flags->from[side]);
      g_free (flags->to[side]);
    }
  g_strfreev (flags->thresholds);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, clear_flags)

/* Returns the metric of METRIC=PERCENT. */
static char *
parse_threshold (const char *text, double *percent, GError **error)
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

static gboolean
check_thresholds (const TksComparison *comparison, GStrv thresholds, GError **error)
{
  g_autoptr (GString) exceeded = g_string_new (NULL);

  for (; thresholds != NULL && *thresholds != NULL; thresholds++)
    {
      double percent;
      g_autofree char *metric = parse_threshold (*thresholds, &percent, NULL);
      const TksTotal *total = find_total (comparison, metric);

      if (total == NULL)
        return tks_fail (error, TKS_ERROR_NO_DATA,
                         _ ("The files do not both give %s, so it cannot be checked"), metric);

      TksChange change = tks_total_get_change (total);
      g_autofree char *before = tks_format_count (total->amounts[TKS_BEFORE]);
      g_autofree char *after = tks_format_count (total->amounts[TKS_AFTER]);
      if (100 * tks_change_get_difference (&change) > percent * change.values[TKS_BEFORE])
        g_string_append_printf (g_string_append (exceeded, exceeded->len > 0 ? "\n" : ""),
                                _ ("--fail-above %s is exceeded: it went from %s to %s"),
                                *thresholds, before, after);
    }
  return exceeded->len == 0 || tks_fail (error, TKS_ERROR_EXCEEDED, "%s", exceeded->str);
}

static gboolean
check_flags (const TksInvocation *invocation, const Flags *flags, TksSpan ranges[TKS_N_SIDES],
             GError **error)
{
  if (invocation->json && invocation->markdown)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("Give either --json or --markdown"));
  if (invocation->has_census_time)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("Runs are compared over ranges of time, and not --at one"));
  for (GStrv threshold = flags->thresholds; threshold != NULL && *threshold != NULL; threshold++)
    {
      double percent;
      g_autofree char *metric = parse_threshold (*threshold, &percent, error);
      if (metric == NULL)
        return FALSE;
    }
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      ranges[side] = invocation->query.range;
      if ((flags->from[side] != NULL
           && !tks_parse_time (flags->from[side], &ranges[side].start_ns, error))
          || (flags->to[side] != NULL
              && !tks_parse_time (flags->to[side], &ranges[side].end_ns, error)))
        return FALSE;
      if (ranges[side].start_ns > ranges[side].end_ns)
        return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                         _ ("A range of time ends before it starts"));
    }
  return TRUE;
}

static gboolean
run_diff (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  g_auto (Flags) flags = { 0 };
  const GOptionEntry entries[] = {
    { "fail-above", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.thresholds,
      N_ ("Exit with status 3 if a total rises by more than this"), N_ ("METRIC=PERCENT") },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &invocation->markdown,
      N_ ("Print Markdown instead of text") },
    { "relative", 0, 0, G_OPTION_ARG_NONE, &flags.is_relative,
      N_ ("Compare shares of each run’s total") },
    { "before-from", 0, 0, G_OPTION_ARG_FILENAME, &flags.from[TKS_BEFORE],
      N_ ("As --from, for the first file alone"), N_ ("TIME") },
    { "before-to", 0, 0, G_OPTION_ARG_FILENAME, &flags.to[TKS_BEFORE],
      N_ ("As --to, for the first file alone"), N_ ("TIME") },
    { "after-from", 0, 0, G_OPTION_ARG_FILENAME, &flags.from[TKS_AFTER],
      N_ ("As --from, for the second file alone"), N_ ("TIME") },
    { "after-to", 0, 0, G_OPTION_ARG_FILENAME, &flags.to[TKS_AFTER],
      N_ ("As --to, for the second file alone"), N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };
  TksDiffQuery query = { 0 };

  if (!tks_invocation_parse (invocation, arguments, entries, TKS_N_SIDES, error)
      || !check_flags (invocation, &flags, query.ranges, error))
    return FALSE;

  g_autoptr (TksPairing) pairing = tks_input_load_pair (invocation, invocation->files, query.ranges,
                                                        error);
  if (pairing == NULL)
    return FALSE;

  query.query = invocation->query;
  query.is_relative = flags.is_relative;
  g_autoptr (TksComparison) comparison = tks_comparison_new (pairing, &query);
  return tks_comparison_check (comparison, error)
         && tks_invocation_print (invocation, comparison->report, error)
         && check_thresholds (comparison, flags.thresholds, error);
}

const TksCommand tks_command_diff = {
  "diff",
  "BEFORE AFTER",
  N_ ("Rank what changed between two runs"),
  TKS_FLAGS_LIMIT | TKS_FLAGS_TREE,
  run_diff,
};
