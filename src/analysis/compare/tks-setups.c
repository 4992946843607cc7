#include "analysis/compare/tks-setups.h"

#include <glib/gi18n.h>

GStrv
tks_run_list_telling_flags (const TksRun *run)
{
  g_auto (GStrv) flags = tks_program_list_rts_flags (&run->program);
  g_autoptr (GStrvBuilder) telling = g_strv_builder_new ();

  for (GStrv flag = flags; *flag != NULL; flag++)
    if (!g_regex_match_simple ("^-(ol|po|s|S|r).", *flag, G_REGEX_RAW, 0))
      g_strv_builder_add (telling, *flag);
  return g_strv_builder_end (telling);
}

static GStrv
list_flags (const TksRun *run)
{
  g_auto (GStrv) flags = tks_run_list_telling_flags (run);
  g_autofree char *version = g_strjoin (" ", "GHC", run->program.ghc_version, NULL);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  if (run->program.ghc_version != NULL)
    g_strv_builder_add (all, version);
  g_strv_builder_addv (all, (const char **) flags);
  return g_strv_builder_end (all);
}

void
tks_setups_add (TksSetups *self, gsize first, const char *source, const TksRun *run,
                const TksReport *figures)
{
  g_auto (GStrv) flags = list_flags (run);

  while (
      first < self->len
      && !g_strv_equal ((const char *const *) flags, (const char *const *) self->at[first].flags))
    first++;
  if (first == self->len)
    tks_column_append (self, (TksSetup){ g_strdup (source), g_steal_pointer (&flags) });
  tks_totals_add (&self->at[first].totals, figures);
}

void
tks_setups_clear (TksSetups *self)
{
  for (gsize i = 0; i < self->len; i++)
    {
      g_free (self->at[i].source);
      g_strfreev (self->at[i].flags);
    }
  tks_column_clear (self);
}

/* Those that some other set-up lacks; or an empty text. */
static char *
dup_own_flags (const TksSetups *self, const TksSetup *setup)
{
  GString *text = g_string_new (NULL);

  for (GStrv flag = setup->flags; *flag != NULL; flag++)
    for (gsize i = 0; i < self->len; i++)
      if (!g_strv_contains ((const char *const *) self->at[i].flags, *flag))
        {
          g_string_append (g_string_append (text, text->len > 0 ? " " : ""), *flag);
          break;
        }
  return g_string_free (text, FALSE);
}

static char *
dup_name (const TksSetups *self, const TksSetup *setup)
{
  g_autofree char *flags = dup_own_flags (self, setup);
  guint n_alike = 0;

  for (gsize i = 0; i < self->len; i++)
    n_alike += g_strv_equal ((const char *const *) self->at[i].flags,
                             (const char *const *) setup->flags);
  if (n_alike == 1)
    /* Translators: a set-up that has no flags of its own. */
    return g_strdup (*flags != '\0' ? flags : _ ("default"));
  return *flags != '\0' ? g_strdup_printf ("%s (%s)", flags, setup->source)
                        : g_strdup (setup->source);
}

static TksEstimate
estimate (const TksSetups *self, gsize index, TksMetricKind kind, double risk)
{
  const TksTotals *first = &self->at[0].totals;
  const TksTotals *own = &self->at[index].totals;

  if (index == 0 || !tks_totals_have (first, kind) || !tks_totals_have (own, kind))
    return (TksEstimate){ { { (double) NAN, (double) NAN } }, .margin = (double) NAN };
  return tks_totals_estimate (first, own, kind, risk / (double) (self->len - 1));
}

TksTable *
tks_setup_table_new (const TksSetups *self)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Set-up"), TKS_CELL_TEXT },
    { "flags", NULL, TKS_CELL_TEXT, .may_be_empty = TRUE },
    { "runs", _ ("Runs"), TKS_CELL_COUNT },
    { "duration_ns", _ ("Elapsed"), TKS_CELL_DURATION },
    TKS_JUDGED ("relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE),
    { NULL, _ ("Margin"), TKS_CELL_TEXT, .is_extra = TRUE },
    { "elapsed_ns", _ ("Time in GC"), TKS_CELL_DURATION, .is_extra = TRUE },
    { "allocated_bytes", _ ("Allocated"), TKS_CELL_BYTES, .is_extra = TRUE },
    { "max_heap_bytes", _ ("Memory in use"), TKS_CELL_BYTES },
    { "max_pause_ns", _ ("Longest pause"), TKS_CELL_DURATION },
    TKS_ESTIMATE_COLUMNS (""),
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));

  table->is_whole = TRUE;
  for (guint32 i = 0; i < self->len; i++)
    {
      const TksTotals *totals = &self->at[i].totals;
      TksEstimate time = estimate (self, i, TKS_METRIC_DURATION, TKS_RISK_OF_ALL);

      tks_table_add_row (table, i,
                         (TksCell[]){
                             tks_table_take_text (table, dup_name (self, &self->at[i])),
                             tks_table_take_text (table, dup_own_flags (self, &self->at[i])),
                             TKS_AMOUNT (totals->n_runs),
                             tks_totals_get_cell (totals, TKS_METRIC_DURATION),
                             TKS_RELATIVE_CELLS (&time),
                             tks_table_take_text (table, tks_estimate_dup_margin (&time)),
                             tks_totals_get_cell (totals, TKS_METRIC_GC_TIME),
                             tks_totals_get_cell (totals, TKS_METRIC_ALLOCATED),
                             tks_totals_get_cell (totals, TKS_METRIC_MEMORY),
                             tks_totals_get_cell (totals, TKS_METRIC_LONGEST_PAUSE),
                             TKS_ESTIMATE_CELLS (&time),
                         });
    }
  return table;
}

TksReport *
tks_setup_report_new (const TksSetups *self)
{
  TksReport *report = tks_report_new ();
  TksTable *table = tks_setup_table_new (self);
  const char *first = tks_table_look_up (table, 0, "name").text;
  guint column = tks_table_find_column (table, "relative_change");
  gboolean is_judged = TRUE;
  gsize best = 0;

  for (gsize row = 1; row < self->len; row++)
    {
      is_judged &= tks_table_look_up (table, row, "significant").amount != TKS_UNKNOWN;
      if (tks_table_get_trend (table, row, column) == TKS_TREND_BETTER
          && (best == 0
              || tks_table_get (table, row, column).real
                     < tks_table_get (table, best, column).real))
        best = row;
    }

  g_autofree char *gain = tks_cell_format (tks_table_get (table, best, column),
                                           TKS_CELL_SHARE_CHANGE);
  g_autofree char *gist =
      best > 0 ? g_strdup_printf (_ ("The fastest is “%s”: time %s against “%s”."),
                                  tks_table_look_up (table, best, "name").text, gain, first)
               : g_strdup_printf (_ ("No set-up is clearly faster than “%s”."), first);
  g_autofree char *verdict = g_strjoin (" ", gist, is_judged ? NULL : tks_explain_single_runs (),
                                        NULL);

  tks_report_add_verdict (report, NULL, verdict, best > 0 ? TKS_TREND_BETTER : TKS_TREND_NONE);
  tks_report_begin_section (report, NULL, _ ("Set-ups"));
  tks_report_set_table (report, "setups", table);
  return report;
}
