/* What the Heap page's chart and table show, worked out in workers. */
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-suspects.h"
#include "ui/pages/heap/tks-heap-page-private.h"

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
  if (self->table != NULL && rows->stats->heap == self->shown.heap.stats->heap)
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
      || self->shown.heap.stats->heap->censuses.len == 0)
    return;

  Rows rows = { tks_table_ref (self->shown.table), tks_heap_stats_ref (self->shown.heap.stats),
                tks_area_view_get_census (self->chart), tks_page_dup_pattern (self) };
  tks_job_submit (self, &rows_job, &rows);
}

static void
analyse (TksHeapAnswer *answer)
{
  tks_heap_analysis_measure (&answer->heap);
  if (tks_job_is_cancelled ())
    return;

  tks_heap_analysis_chart (&answer->heap);
  if (answer->table == NULL)
    {
      answer->table = tks_heap_table_new (answer->heap.stats, TRUE);
      answer->suspects = tks_suspect_table_new (answer->heap.stats);
    }
}

void
tks_heap_answer_clear (TksHeapAnswer *self)
{
  tks_heap_analysis_clear (&self->heap);
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->suspects, tks_table_unref);
}

/* The pick is the number of a bucket, which may now mean another. */
static guint32
carry_pick (TksHeapPage *self, const TksHeapAnalysis *before)
{
  const TksHeapAnalysis *now = &self->shown.heap;
  guint32 pick = tks_area_view_get_picked (self->chart);

  if (now->groups == NULL && self->awaited_pick < now->stats->heap->buckets.len)
    {
      pick = self->awaited_pick;
      self->awaited_pick = TKS_NONE;
      return pick;
    }
  if (pick == TKS_NONE || !tks_heap_analysis_has_same_grouping (now, before))
    return TKS_NONE;

  g_autofree char *key = tks_heap_dup_key (before->stats->heap, pick);
  return tks_heap_find_key (now->stats->heap, key);
}

static void
show_answer (TksHeapPage *self, TksHeapAnswer *answer)
{
  tks_job_keep (&self->shown, answer);

  TksAreaContent content = tks_area_content_of (&self->shown.heap);
  guint32 pick = carry_pick (self, &answer->heap);

  tks_area_view_set_content (self->chart, &content);
  tks_heap_page_refresh_rows (self);
  if (pick != tks_area_view_get_picked (self->chart))
    tks_heap_page_pick (self, pick);
  else
    tks_heap_page_show_details (self);
}

static const TksJobKind chart_job = { TKS_JOB_STEPS (TksHeapAnswer, analyse, show_answer,
                                                     tks_heap_answer_clear) };

void
tks_heap_page_refresh_chart (TksHeapPage *self)
{
  TksHeapAnswer question = { tks_heap_analysis_new (
      tks_page_get_run (self), tks_page_get_selection (self), self->options, &self->shown.heap) };

  question.heap.is_for_window = TRUE;
  if (question.heap.stats != NULL)
    {
      question.table = tks_table_ref (self->shown.table);
      question.suspects = tks_table_ref (self->shown.suspects);
    }
  tks_page_submit (self, &chart_job, &question);
}
