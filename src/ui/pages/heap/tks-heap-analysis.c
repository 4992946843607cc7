/* What the Heap page's chart and table show, worked out in workers. */
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-suspects.h"
#include "ui/pages/heap/tks-heap-page-private.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

/* The table changes with each move of the cursor, so it has a cheaper job of its own. */
typedef struct
{
  TksTable *all;
  TksHeapStats *stats;
  gsize census;
  GRegex *pattern;
  TksTable *shown;
} Rows;

static void
choose_rows (Rows *rows)
{
  g_autoptr (TksTable) found = rows->pattern != NULL ? tks_table_filter (rows->all, rows->pattern)
                                                     : tks_table_ref (rows->all);

  rows->shown = tks_heap_table_at_census (found, rows->stats, rows->census);
}

static void
show_rows (TksHeapPage *self, Rows *rows)
{
  if (self->table != NULL && rows->stats->run == self->shown.regrouped)
    tks_table_view_set_table (self->table, rows->shown);
}

static void
clear_rows (Rows *rows)
{
  tks_table_unref (rows->all);
  tks_heap_stats_unref (rows->stats);
  g_clear_pointer (&rows->pattern, g_regex_unref);
  g_clear_pointer (&rows->shown, tks_table_unref);
}

static const TksJobKind rows_job = { TKS_JOB_STEPS (Rows, choose_rows, show_rows, clear_rows) };

void
tks_heap_page_refresh_rows (TksHeapPage *self)
{
  /* The table is made for the newest run, and the answer on show can be for one without censuses.
   */
  if (self->table == NULL || self->shown.table == NULL
      || self->shown.regrouped->heap.censuses.len == 0)
    return;

  Rows rows = { tks_table_ref (self->shown.table), tks_heap_stats_ref (self->shown.stats),
                tks_area_view_get_census (self->chart),
                tks_search_entry_dup_pattern (self->search_entry, FALSE) };
  tks_job_submit (self, &rows_job, &rows);
}

/* The bucket of @heap that has the name of @bucket in @other; or TKS_NONE. */
static guint32
find_namesake (const TksHeap *heap, const TksHeap *other, guint32 bucket)
{
  for (guint32 i = 0; i < heap->buckets.len && bucket < other->buckets.len; i++)
    if (g_str_equal (heap->buckets.at[i].name, other->buckets.at[bucket].name))
      return i;
  return TKS_NONE;
}

/* From the buckets of @other to those of @heap. */
static void
carry_marks (TksIdMap *marks, const TksHeap *heap, const TksHeap *other)
{
  g_auto (TksIdMap) old = *marks;

  *marks = (TksIdMap){ 0 };
  for (guint32 bucket = 0; bucket < other->buckets.len && old.n_ids > 0; bucket++)
    {
      guint32 mark = tks_id_map_lookup (&old, bucket);
      guint32 namesake = mark != TKS_NONE ? find_namesake (heap, other, bucket) : TKS_NONE;

      if (namesake != TKS_NONE)
        tks_id_map_set (marks, namesake, mark);
    }
}

static void
analyse (TksHeapAnalysis *analysis)
{
  if (analysis->regrouped == NULL)
    analysis->regrouped = tks_run_regroup (analysis->run, analysis->regrouping, analysis->modules);
  if (analysis->marked != NULL)
    carry_marks (&analysis->bands.marks, &analysis->regrouped->heap, &analysis->marked->heap);
  if (analysis->stats == NULL)
    {
      analysis->stats = tks_heap_stats_new (analysis->regrouped, analysis->range);
      analysis->table = tks_heap_table_new (analysis->stats, TRUE);
      analysis->suspects = tks_suspect_table_new (analysis->stats);
    }
  analysis->series = tks_series_new (analysis->stats, &analysis->bands);
  analysis->markers = tks_markers_filter (analysis->run, &analysis->marker_filter);
}

void
tks_heap_analysis_clear (TksHeapAnalysis *analysis)
{
  g_clear_object (&analysis->run);
  g_clear_pointer (&analysis->modules, g_free);
  tks_id_map_clear (&analysis->bands.marks);
  tks_marker_filter_clear (&analysis->marker_filter);
  g_clear_object (&analysis->regrouped);
  g_clear_object (&analysis->marked);
  g_clear_pointer (&analysis->stats, tks_heap_stats_unref);
  g_clear_pointer (&analysis->table, tks_table_unref);
  g_clear_pointer (&analysis->suspects, tks_table_unref);
  g_clear_pointer (&analysis->series, tks_series_unref);
  tks_column_clear (&analysis->markers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksHeapAnalysis, tks_heap_analysis_clear)

gboolean
tks_heap_analysis_has_same_grouping (const TksHeapAnalysis *a, const TksHeapAnalysis *b)
{
  return a->regrouped != NULL && a->regrouping == b->regrouping
         && g_strcmp0 (a->modules, b->modules) == 0;
}

static void
show_analysis (TksHeapPage *self, TksHeapAnalysis *request)
{
  g_auto (TksHeapAnalysis) previous = self->shown;
  guint32 pick = tks_area_view_get_picked (self->chart);

  tks_job_keep (&self->shown, request);

  TksAreaContent content = { self->shown.series, .markers = &self->shown.markers,
                             .range = self->shown.range };
  tks_heap_page_read_style (self, &content);
  tks_area_view_set_content (self->chart, &content);
  tks_heap_page_refresh_rows (self);

  /* Marks and the pick are bucket numbers, which may now mean something else. */
  const TksHeap *heap = &self->shown.regrouped->heap;
  if (previous.regrouped != self->shown.regrouped)
    {
      const TksHeap *other = tks_heap_analysis_has_same_grouping (&previous, &self->shown)
                                 ? &previous.regrouped->heap
                                 : &(TksHeap){ 0 };

      carry_marks (&self->marks, heap, other);
      tks_heap_page_show_marks (self);
      pick = find_namesake (heap, other, pick);
    }
  if (self->shown.regrouped == self->shown.run && self->awaited_pick < heap->buckets.len)
    {
      pick = self->awaited_pick;
      self->awaited_pick = TKS_NONE;
    }
  if (pick != tks_area_view_get_picked (self->chart))
    tks_heap_page_pick (self, pick);
  else
    tks_heap_page_show_details (self);
}

static const TksJobKind chart_job = { TKS_JOB_STEPS (TksHeapAnalysis, analyse, show_analysis,
                                                     tks_heap_analysis_clear) };

void
tks_heap_page_refresh_chart (TksHeapPage *self)
{
  const TksHeapAnalysis *shown = &self->shown;
  TksHeapAnalysis question = { g_object_ref (tks_page_get_run (TKS_PAGE (self))),
                               .range = tks_session_get_shown_span (
                                   tks_page_get_session (TKS_PAGE (self))) };

  tks_heap_page_read_options (self, &question);
  if (tks_heap_analysis_has_same_grouping (shown, &question))
    {
      *(shown->run == question.run ? &question.regrouped
                                   : &question.marked) = g_object_ref (shown->regrouped);
      question.bands.marks = tks_id_map_copy (&self->marks);
    }
  if (question.regrouped != NULL && tks_span_equal (shown->range, question.range))
    {
      question.stats = tks_heap_stats_ref (shown->stats);
      question.table = tks_table_ref (shown->table);
      question.suspects = tks_table_ref (shown->suspects);
    }
  tks_job_submit (self, &chart_job, &question);
}
