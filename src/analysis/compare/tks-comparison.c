#include "analysis/compare/tks-comparison.h"

#include "analysis/compare/tks-caveats.h"
#include "analysis/findings/tks-advice.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/snapshot/tks-snapshot-diff.h"
#include "base/tks-error.h"

#include <glib/gi18n.h>

static const struct
{
  const char *section;
  const char *key;
  const char *title;
  gboolean needs_one_format; /* Each kind of file measures it in its own way. */
} metrics[] = {
  { NULL, "duration_ns", N_ ("Elapsed"), TRUE },
  { "gc", "elapsed_ns", N_ ("Time in GC") },
  { "gc", "mutator_ns", N_ ("Outside GC") },
  { "gc", "allocated_bytes", N_ ("Allocated") },
  { "time", "allocated_bytes", N_ ("Allocated") },
  { "gc", "copied_bytes", N_ ("Copied") },
  { "gc", "max_live_bytes", N_ ("Max. residency") },
  { "gc", "max_heap_bytes", N_ ("Memory in use") },
  { "heap", "peak_bytes", N_ ("Census peak") },
  { "gc", "collections", N_ ("Collections") },
  { "gc", "major_collections", N_ ("Major ones") },
  { "gc", "max_pause_ns", N_ ("Longest pause") },
  { "snapshot", "bytes", N_ ("Live size") },
  { "snapshot", "closures", N_ ("Closures") },
};

char *
tks_totals_dup_keys (void)
{
  GString *keys = g_string_new (metrics[0].key);

  for (gsize i = 1; i < G_N_ELEMENTS (metrics); i++)
    if (!g_str_equal (metrics[i].key, metrics[i - 1].key))
      g_string_append_printf (keys, ", %s", metrics[i].key);
  return g_string_free (keys, FALSE);
}

gboolean
tks_totals_have_key (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    if (g_str_equal (metrics[i].key, key))
      return TRUE;
  return FALSE;
}

TksChange
tks_total_get_change (const TksTotal *self)
{
  return (TksChange){ { (double) self->amounts[TKS_BEFORE], (double) self->amounts[TKS_AFTER] } };
}

static void
compare_totals (TksComparison *self, TksReport *const summaries[TKS_N_SIDES])
{
  TksRun *const *runs = self->pairing->runs;

  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      const TksFact *before = tks_report_find (summaries[TKS_BEFORE], metrics[i].section,
                                               metrics[i].key);
      const TksFact *after = tks_report_find (summaries[TKS_AFTER], metrics[i].section,
                                              metrics[i].key);

      if (before != NULL && after != NULL && before->value.amount != TKS_UNKNOWN
          && after->value.amount != TKS_UNKNOWN
          && (!metrics[i].needs_one_format || runs[TKS_BEFORE]->format == runs[TKS_AFTER]->format))
        tks_column_append (&self->totals,
                           (TksTotal){ metrics[i].key,
                                       metrics[i].needs_one_format
                                           ? tks_run_get_duration_title (runs[TKS_AFTER])
                                           : _ (metrics[i].title),
                                       after->type,
                                       { before->value.amount, after->value.amount } });
    }
}

/* Each row has its own unit, so people get its figures as text. */
static TksTable *
totals_table_new (const TksComparison *self)
{
  const TksTableColumn columns[] = {
    { NULL, _ ("Total"), TKS_CELL_TEXT },
    { NULL, _ ("Before"), TKS_CELL_TEXT },
    { NULL, _ ("After"), TKS_CELL_TEXT },
    { NULL, _ ("Change"), TKS_CELL_TEXT },
    { "metric", NULL, TKS_CELL_TEXT },
    { "before", NULL, TKS_CELL_COUNT },
    { "after", NULL, TKS_CELL_COUNT },
    { "relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE },
  };
  TksTable *table = tks_table_new (self->pairing, columns, G_N_ELEMENTS (columns));

  table->is_whole = table->has_figures_as_text = TRUE;
  for (guint32 i = 0; i < self->totals.len; i++)
    {
      const TksTotal *total = &self->totals.at[i];
      TksChange change = tks_total_get_change (total);
      TksCell before = TKS_AMOUNT (total->amounts[TKS_BEFORE]);
      TksCell after = TKS_AMOUNT (total->amounts[TKS_AFTER]);
      char *difference = tks_cell_format (TKS_REAL (tks_change_get_difference (&change)),
                                          tks_cell_type_of_change (total->type));

      tks_table_add_row (table, i,
                         (TksCell[]){
                             TKS_TEXT (total->title),
                             tks_table_take_text (table, tks_cell_format (before, total->type)),
                             tks_table_take_text (table, tks_cell_format (after, total->type)),
                             tks_table_take_text (table, difference),
                             TKS_TEXT (total->key),
                             before,
                             after,
                             TKS_REAL (tks_change_get_relative (&change)),
                         });
    }
  return table;
}

static void
add_rows (TksReport *report, TksTable *table, const double unmatched[TKS_N_SIDES])
{
  tks_report_add (report, "before_unmatched_share", _ ("Without a partner, before"), TKS_CELL_SHARE,
                  TKS_REAL (unmatched[TKS_BEFORE]));
  tks_report_add (report, "after_unmatched_share", _ ("Without a partner, after"), TKS_CELL_SHARE,
                  TKS_REAL (unmatched[TKS_AFTER]));
  tks_report_set_table (report, "rows", tks_table_ref (table));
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
}

static void
add_census (TksReport *report, TksRun *const runs[TKS_N_SIDES])
{
  TksGraph *graphs[] = { runs[TKS_BEFORE]->graph, runs[TKS_AFTER]->graph };
  gboolean are_snapshots = graphs[TKS_BEFORE] != NULL && graphs[TKS_AFTER] != NULL;
  TksTable *paths;

  tks_report_begin_section (report, "census", _ ("Census"));
  if (are_snapshots)
    tks_report_set_table (report, "rows", tks_census_diff_new (graphs));
  tks_report_begin_section (report, "paths", _ ("Retainer paths that grew"));
  if (!are_snapshots)
    return;
  tks_path_tree_unref (tks_growth_new (graphs, NULL, &paths));
  tks_report_set_table (report, "rows", paths);
}

TksComparison *
tks_comparison_new (TksPairing *pairing, const TksDiffQuery *query)
{
  TksComparison *self = g_atomic_rc_box_new0 (TksComparison);
  Summaries summaries = { pairing->runs, query->ranges };
  TksReport *report = self->report = tks_report_new ();

  self->pairing = g_object_ref (pairing);
  tks_run_both (summarise, &summaries);
  compare_totals (self, summaries.reports);
  tks_report_begin_section (report, NULL, _ ("Totals"));
  tks_report_set_table (report, "totals", totals_table_new (self));
  tks_report_begin_section (report, NULL, _ ("Caveats"));
  tks_report_set_table (report, "caveats", tks_caveat_table_new (pairing, summaries.reports));
  tks_report_free (summaries.reports[TKS_BEFORE]);
  tks_report_free (summaries.reports[TKS_AFTER]);

  tks_report_begin_section (report, "time", _ ("Functions"));
  if (pairing->has_trees)
    {
      tks_tree_diff_init (&self->time, pairing, query);
      tks_report_add (report, "unit", NULL, TKS_CELL_TEXT,
                      TKS_TEXT (tks_unit_get_key (self->time.unit)));
      add_rows (report, self->time.table, self->time.unmatched);
    }
  tks_report_begin_section (report, "heap", _ ("Heap buckets"));
  if (tks_heaps_are_comparable (pairing->runs, query))
    {
      tks_heap_diff_init (&self->heap, pairing->runs, query);
      add_rows (report, self->heap.table, self->heap.unmatched);
    }
  add_census (report, pairing->runs);
  return self;
}

gboolean
tks_comparison_check (const TksComparison *self, GError **error)
{
  TksRun *const *runs = self->pairing->runs;

  if ((runs[TKS_BEFORE]->graph == NULL) != (runs[TKS_AFTER]->graph == NULL))
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s", tks_explain_lone_snapshot ());
  return self->totals.len > 0 || self->time.table != NULL || self->heap.table != NULL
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

  tks_report_free (self->report);
  tks_heap_diff_clear (&self->heap);
  tks_tree_diff_clear (&self->time);
  tks_column_clear (&self->totals);
  g_object_unref (self->pairing);
}

void
tks_comparison_unref (TksComparison *self)
{
  g_atomic_rc_box_release_full (self, clear_comparison);
}
