#include "analysis/compare/tks-comparison.h"

#include "analysis/compare/tks-caveats.h"
#include "analysis/findings/tks-advice.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/runtime/tks-user-spans.h"
#include "analysis/snapshot/tks-snapshot-diff.h"
#include "base/tks-error.h"
#include "base/tks-pipeline.h"

#include <glib/gi18n.h>

static void
add_run (TksComparison *self, TksSide side, const TksRun *run, TksSpan range,
         const TksReport *figures)
{
  TksRunSet *set = &self->sides[side];

  tks_totals_add (&set->totals, figures);
  tks_setups_add (&set->setups, 0, side == TKS_BEFORE ? _ ("before") : _ ("after"), run, figures);
  tks_runtime_diff_add (&self->runtime, side, run, range);
  set->n_damaged += run->problems.len > 0;
  set->lost_events |= run->gaps.len > 0;
  for (gsize i = 0; i < run->problems.len; i++)
    {
      set->lost_events |= !run->problems.at[i].spares_totals;
      set->lost_census |= run->problems.at[i].dropped_census;
    }
}

typedef struct
{
  TksRun *const *runs;
  const TksSpan *ranges;
  TksReport *reports[TKS_N_SIDES];
} Summaries;

static void
summarise (TksSide side, gpointer user_data)
{
  Summaries *summaries = user_data;

  summaries->reports[side] = tks_figures_new (summaries->runs[side], summaries->ranges[side]);
  /* The run keeps them, so here they are paired on both cores. */
  tks_run_get_user_spans (summaries->runs[side]);
}

static void
add_first_runs (TksComparison *self, const TksDiffQuery *query)
{
  TksRun *const *runs = self->pairing->runs;
  TksGraph *graphs[] = { runs[TKS_BEFORE]->graph, runs[TKS_AFTER]->graph };
  Summaries summaries = { runs, query->ranges };

  tks_run_both (summarise, &summaries);
  self->caveats = tks_caveat_table_new (self->pairing, summaries.reports);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      add_run (self, side, runs[side], query->ranges[side], summaries.reports[side]);
      tks_report_free (summaries.reports[side]);
    }
  if (self->pairing->has_trees)
    tks_tree_diff_init (&self->time, self->pairing, query);
  if (tks_heaps_are_comparable (runs, query))
    tks_heap_diff_init (&self->heap, runs, query);
  if (graphs[TKS_BEFORE] != NULL && graphs[TKS_AFTER] != NULL)
    {
      self->census = tks_census_diff_new (graphs);
      tks_path_tree_unref (tks_growth_new (graphs, NULL, &self->paths));
    }
}

static void
add_further_run (TksComparison *self, TksSide side, GFile *file, const TksDiffQuery *query)
{
  TksSpan range = query->ranges[side];
  g_autoptr (TksRun) run = query->load (query->load_data, file, side, &range, &self->error);

  if (run == NULL)
    return;
  if (run->format != self->pairing->runs[side]->format
      || (self->pairing->has_trees && !tks_tree_diff_add (&self->time, side, run, range))
      || (self->heap.strings != NULL && !tks_heap_diff_add (&self->heap, side, run, range)))
    {
      g_autofree char *name = g_file_get_parse_name (file);

      tks_fail (&self->error, TKS_ERROR_NO_DATA,
                _ ("%s lacks a profile that the first run has. Record all runs of a side alike"),
                name);
      return;
    }

  g_autoptr (TksReport) figures = tks_figures_new (run, range);

  add_run (self, side, run, range, figures);
}

static void
judge_totals (TksComparison *self)
{
  const TksTotals *before = &self->sides[TKS_BEFORE].totals;
  const TksTotals *after = &self->sides[TKS_AFTER].totals;
  guint n_others = 0;

  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    {
      self->has_total[kind] = tks_totals_have (before, kind) && tks_totals_have (after, kind);
      n_others += self->has_total[kind] && kind != TKS_METRIC_DURATION;
    }

  /* Each kind of file measures it in its own way. */
  self->has_total[TKS_METRIC_DURATION] &= self->pairing->runs[TKS_BEFORE]->format
                                          == self->pairing->runs[TKS_AFTER]->format;
  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    if (self->has_total[kind])
      self->totals[kind] = tks_totals_estimate (
          before, after, kind,
          kind == TKS_METRIC_DURATION ? TKS_RISK_OF_DURATION : TKS_RISK_OF_TOTALS / n_others);
}

static void
add_caveats (TksComparison *self, TksSide side)
{
  const TksRunSet *set = &self->sides[side];
  const TksMoments *sync = &set->totals.of[TKS_METRIC_LONGEST_SYNC];

  if (set->n_damaged > 0 && set->totals.n_runs == 1)
    tks_add_caveat (self->caveats, "complete",
                    g_strdup (side == TKS_BEFORE ? _ ("The file before is damaged or incomplete.")
                                                 : _ ("The file after is damaged or incomplete.")));
  else if (set->n_damaged > 0)
    tks_add_caveat (self->caveats, "complete",
                    g_strdup (side == TKS_BEFORE
                                  ? _ ("Some of the files before are damaged or incomplete.")
                                  : _ ("Some of the files after are damaged or incomplete.")));
  if (set->setups.len > 1)
    tks_add_caveat (self->caveats, "setups",
                    g_strdup (side == TKS_BEFORE
                                  ? _ ("The runs before were not all set up alike.")
                                  : _ ("The runs after were not all set up alike.")));
  if (sync->mean > set->totals.of[TKS_METRIC_LONGEST_PAUSE].mean)
    {
      g_autofree char *time = tks_cell_format (TKS_AMOUNT (tks_round_amount (sync->mean)),
                                               TKS_CELL_DURATION);

      tks_add_caveat (
          self->caveats, "max_sync_ns",
          g_strdup_printf (
              _ ("The non-moving collector also stops the program for up to %s, which the pauses leave out."),
              time));
    }
}

TksComparison *
tks_comparison_new (TksPairing *pairing, const TksDiffQuery *query)
{
  TksComparison *self = g_atomic_rc_box_new0 (TksComparison);

  self->pairing = g_object_ref (pairing);
  add_first_runs (self, query);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      for (guint i = 0;
           query->more[side] != NULL && i < query->more[side]->len && self->error == NULL; i++)
        add_further_run (self, side, query->more[side]->pdata[i], query);
      add_caveats (self, side);
    }
  judge_totals (self);
  if (pairing->has_trees)
    tks_tree_diff_finish (&self->time, pairing, query);
  if (self->heap.strings != NULL)
    tks_heap_diff_finish (&self->heap);
  tks_runtime_diff_finish (&self->runtime);
  return self;
}

gboolean
tks_comparison_check (const TksComparison *self, GError **error)
{
  TksRun *const *runs = self->pairing->runs;
  gboolean has_any = self->time.functions.table != NULL || self->heap.table != NULL;

  if (self->error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->error));
      return FALSE;
    }
  if ((runs[TKS_BEFORE]->graph == NULL) != (runs[TKS_AFTER]->graph == NULL))
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s", tks_explain_lone_snapshot ());
  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    has_any |= self->has_total[kind];
  return has_any
         || tks_fail (
             error, TKS_ERROR_NO_DATA, "%s",
             _ ("These files hold nothing of the same kind. Record both runs with the same +RTS flags"));
}

TksComparison *
tks_comparison_ref (TksComparison *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_comparison (gpointer data)
{
  TksComparison *self = data;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_setups_clear (&self->sides[side].setups);
  tks_heap_diff_clear (&self->heap);
  tks_tree_diff_clear (&self->time);
  tks_runtime_diff_clear (&self->runtime);
  g_clear_pointer (&self->census, tks_table_unref);
  g_clear_pointer (&self->paths, tks_table_unref);
  tks_table_unref (self->caveats);
  g_clear_error (&self->error);
  g_object_unref (self->pairing);
}

void
tks_comparison_unref (TksComparison *self)
{
  g_atomic_rc_box_release_full (self, clear_comparison);
}
