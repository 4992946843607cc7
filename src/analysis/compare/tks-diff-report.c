#include "analysis/compare/tks-diff-report.h"

#include "analysis/compare/tks-outcome.h"
#include "analysis/findings/tks-summary.h"
#include <glib/gi18n.h>

static void
add_totals (TksReport *report, const TksComparison *self)
{
  gboolean is_single = tks_comparison_is_of_single_runs (self);
  TksTable *table = tks_figure_table_new (is_single ? _ ("Total") : _ ("Mean"), !is_single);

  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    if (self->has_total[kind])
      tks_figure_table_add (table, tks_metrics[kind].key,
                            kind == TKS_METRIC_DURATION
                                ? tks_run_get_duration_title (self->pairing->runs[TKS_AFTER])
                                : _ (tks_metrics[kind].title),
                            tks_metrics[kind].type, &self->totals[kind]);
  tks_report_begin_section (report, NULL, _ ("Totals"));
  tks_report_add (report, "before_runs", is_single ? NULL : _ ("Runs before"), TKS_CELL_COUNT,
                  TKS_AMOUNT (self->sides[TKS_BEFORE].totals.n_runs));
  tks_report_add (report, "after_runs", is_single ? NULL : _ ("Runs after"), TKS_CELL_COUNT,
                  TKS_AMOUNT (self->sides[TKS_AFTER].totals.n_runs));
  tks_report_set_table (report, "totals", table);
}

static void
add_setups (TksReport *report, const TksComparison *self)
{
  TksSetups all = { 0 };

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    for (gsize i = 0; i < self->sides[side].setups.len; i++)
      tks_column_append (&all, self->sides[side].setups.at[i]);
  tks_report_begin_section (report, all.len > TKS_N_SIDES ? NULL : "setups", _ ("Set-ups"));
  if (all.len > TKS_N_SIDES)
    tks_report_set_table (report, "setups", tks_setup_table_new (&all));
  tks_column_clear (&all);
}

static void
add_rows (TksReport *report, TksTable *table, const double unmatched[TKS_N_SIDES])
{
  if (table == NULL)
    return;
  tks_report_add (report, "before_unmatched_share", _ ("Found only before"), TKS_CELL_SHARE,
                  TKS_REAL (unmatched[TKS_BEFORE]));
  tks_report_add (report, "after_unmatched_share", _ ("Found only after"), TKS_CELL_SHARE,
                  TKS_REAL (unmatched[TKS_AFTER]));
  tks_report_set_table (report, "rows", tks_table_ref (table));
}

static void
add_table (TksReport *report, const char *key, TksTable *table)
{
  if (table != NULL)
    tks_report_set_table (report, key, tks_table_ref (table));
  else
    tks_report_add (report, key, NULL, TKS_CELL_TEXT, TKS_TEXT (NULL));
}

static TksCell
get_gc_share (const TksComparison *self, TksSide side)
{
  double whole = self->totals[TKS_METRIC_DURATION].change.values[side];

  return TKS_REAL (whole > 0 ? self->totals[TKS_METRIC_GC_TIME].change.values[side] / whole
                             : (double) NAN);
}

static void
add_runtime (TksReport *report, const TksComparison *self)
{
  const TksRuntimeDiff *runtime = &self->runtime;

  tks_report_begin_section (report, "runtime",
                            runtime->pause_table != NULL ? _ ("Pause times") : NULL);
  if (runtime->pause_table == NULL && runtime->span_table == NULL)
    return;
  if (runtime->pause_table != NULL)
    {
      tks_report_add (report, "before_gc_share", _ ("Share of GC before"), TKS_CELL_SHARE,
                      get_gc_share (self, TKS_BEFORE));
      tks_report_add (report, "after_gc_share", _ ("Share of GC after"), TKS_CELL_SHARE,
                      get_gc_share (self, TKS_AFTER));
    }
  add_table (report, "pause_times", runtime->pause_table);
  tks_report_begin_section (report, "runtime", NULL);
  tks_report_set_table (report, "histogram",
                        tks_runtime_diff_dup_histogram (runtime, &runtime->pauses));
  tks_report_begin_section (report, "runtime", runtime->span_table != NULL ? _ ("Spans") : NULL);
  add_table (report, "spans", runtime->span_table);
}

TksReport *
tks_diff_report_new (const TksComparison *self)
{
  TksReport *report = tks_report_new ();
  const TksFunctionDiff *functions = &self->time.functions;

  tks_report_outcome (report, self);
  add_totals (report, self);
  tks_report_begin_section (report, NULL, _ ("Caveats"));
  tks_report_set_table (report, "caveats", tks_table_ref (self->caveats));
  add_setups (report, self);

  tks_report_begin_section (report, "time", _ ("Functions"));
  if (functions->table != NULL)
    tks_report_add (report, "unit", NULL, TKS_CELL_TEXT,
                    TKS_TEXT (tks_unit_get_key (functions->legend.unit)));
  add_rows (report, functions->table, functions->unmatched);
  tks_report_begin_section (report, "heap", _ ("Heap buckets"));
  add_rows (report, self->heap.table, self->heap.unmatched);
  add_runtime (report, self);

  tks_report_begin_section (report, "census", _ ("Census"));
  if (self->census != NULL)
    add_table (report, "rows", self->census);
  tks_report_begin_section (report, "paths", _ ("Retainer paths that grew"));
  if (self->paths != NULL)
    add_table (report, "rows", self->paths);
  return report;
}
