#include "export/html/tks-html.h"

#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/runtime/tks-span-table.h"
#include "analysis/shapes/tks-survey.h"
#include "analysis/snapshot/tks-listing.h"
#include "analysis/time/tks-time-tree.h"
#include "view/reports/tks-tables.h"

#define MAX_PAUSES 100
#define MAX_SLOWEST 100

/* Thread by thread, a larger log takes longer than a page is worth. */
#define MAX_EVENTS_TO_SPLIT 5000000

static void
add_stacks (TksHtml *self, const TksQuery *query)
{
  gboolean is_heap = query->kind == TKS_TREE_HEAP;
  g_autoptr (TksTree) tree = tks_time_tree_new (self->view->run, query);
  g_autoptr (TksTable) table = tks_function_table_new (tree, self->view->tree->grouping, NULL);

  tks_html_begin_section (self, is_heap ? "heap-stacks" : "time",
                          is_heap ? "Heap by Stack" : "Time");
  tks_html_begin_group (self, table, self->view->tree);
  tks_html_add_flame (self, tree);
  tks_html_end_group (self, "Functions", table, G_MAXUINT64);
  tks_html_end_section (self);
}

/* However small they are, the suspects of a leak and the pick have a band and a row. */
static void
pin_evidence (TksHtml *self, TksHeapOptions *options)
{
  g_auto (TksHeapAnalysis) heap = tks_heap_analysis_new (self->view->run, self->view->range,
                                                         options, NULL);

  tks_heap_analysis_measure (&heap);
  for (guint32 i = 0; i < heap.stats->heap->buckets.len; i++)
    {
      const TksBucket *bucket = &heap.stats->heap->buckets.at[i];
      gboolean matters = FALSE;

      for (gsize j = 0; j < heap.stats->leak.n_suspects; j++)
        matters |= heap.stats->leak.suspects[j].bucket == i;

      g_autofree char *key = matters || self->view->output->pick != NULL
                                 ? tks_dup_key (bucket->module, bucket->name)
                                 : NULL;

      if (key == NULL
          || !(matters || g_str_equal (key, self->view->output->pick)
               || g_str_equal (bucket->name, self->view->output->pick)))
        continue;

      g_autofree char *name = tks_heap_dup_key (heap.stats->heap, i);

      tks_options_parse (options, "pin", name, NULL);
      g_hash_table_add (self->evidence, g_steal_pointer (&key));
    }
}

static void
add_heap (TksHtml *self)
{
  const TksRun *run = self->view->run;
  g_autofree char *breakdown = tks_heap_dup_breakdown_title (&run->heap);
  g_autofree char *caption = g_strjoin (" by ", "Live heap", breakdown, NULL);
  g_autoptr (TksHeapOptions) options = tks_options_copy (self->view->heap);
  TksView view = *self->view;
  TksHeapChart charts[TKS_N_SIDES];

  pin_evidence (self, view.heap = options);
  tks_heap_charts_init (charts, &view, NULL);
  tks_html_begin_section (self, "heap", "Heap");
  if (self->view->output->page == TKS_REPORT_HEAP && self->view->heap->view == TKS_HEAP_VIEW_CHART)
    tks_html_open_here (self);
  if (run->heap.censuses.len > 0)
    {
      g_autoptr (TksTable) table = tks_heap_table_new (charts->heap.stats, TRUE);

      tks_table_set_order (table, "peak_bytes");
      tks_html_begin_group (self, table, options);
      tks_html_add_heap_chart (self, charts, caption, 0);
      tks_html_end_group (self, "Buckets", table, self->view->output->max_buckets);
    }
  if (run->runtime.heap_size.len > 0)
    tks_html_add_memory_chart (self, charts, &run->runtime);
  tks_html_end_section (self);
  tks_heap_chart_clear (charts);
}

/* A single span that is picked need not be among the slowest. */
static TksTable *
list_slowest (const TksHtml *self, const TksSchedule *schedule)
{
  const char *pick = self->view->output->pick;
  TksTable *slowest = tks_slowest_span_table_new (schedule, self->view->range, TKS_NONE,
                                                  TKS_ANY_LENGTH);

  if (pick == NULL || !g_ascii_isdigit (*pick) || tks_html_find_pick (self, slowest) != TKS_NONE)
    return slowest;

  guint64 start_ns = g_ascii_strtoull (pick, NULL, 10);
  g_autoptr (TksTable) picked = tks_slowest_span_table_new (
      schedule, (TksSpan){ start_ns, start_ns }, TKS_NONE, TKS_ANY_LENGTH);
  guint32 row = tks_html_find_pick (self, picked);

  if (row != TKS_NONE)
    {
      tks_table_add_row (slowest, picked->subjects.at[row],
                         &picked->cells.at[row * picked->columns.len]);
      g_ptr_array_extend_and_steal (slowest->texts, g_steal_pointer (&picked->texts));
      picked->texts = g_ptr_array_new ();
    }
  return slowest;
}

static void
add_runtime (TksHtml *self)
{
  const TksView *view = self->view;
  gboolean splits_spans = tks_run_has_spans (view->run)
                          && (view->run->n_events <= MAX_EVENTS_TO_SPLIT
                              || view->output->pick != NULL);
  g_autoptr (TksSchedule) schedule = tks_schedule_new (view->run, splits_spans);
  g_autoptr (TksTable) pauses = tks_pause_table_new (schedule, view->range);
  g_autoptr (TksTable) spans = tks_span_table_new (schedule, view->range);
  g_autoptr (TksTable) slowest = list_slowest (self, schedule);
  gboolean leads_with_spans = tks_html_find_pick (self, slowest) != TKS_NONE;

  tks_html_begin_section (self, "runtime", "Runtime");
  if (view->output->page == TKS_REPORT_RUNTIME)
    tks_html_open_here (self);
  tks_html_add_timeline (self, (const TksTable *[]){ pauses, slowest, NULL });
  if (leads_with_spans)
    tks_html_add_table (self, "Slowest spans", slowest, MAX_SLOWEST);
  tks_html_add_table (self, "GC pauses", pauses, MAX_PAUSES);
  if (!leads_with_spans)
    tks_html_add_table (self, "Slowest spans", slowest, MAX_SLOWEST);
  tks_html_add_table (self, "Spans", spans, G_MAXUINT64);
  tks_html_end_section (self);
}

static void
add_snapshot (TksHtml *self)
{
  g_autoptr (TksTree) dominators = tks_export_make_tree (self->view, NULL);
  g_autoptr (TksListing) census = tks_listing_new (self->view->run->graph, TKS_LISTING_CONSTRUCTOR,
                                                   TRUE);

  tks_html_begin_section (self, "dominators", "Dominators");
  tks_html_begin_group (self, census->table, NULL);
  tks_html_add_flame (self, dominators);
  tks_html_end_group (self, "Census", census->table, G_MAXUINT64);
  tks_html_end_section (self);
}

static void
add_ticky (TksHtml *self)
{
  static const char *const key[][2] = {
    { "Entries", "How often its code was entered" },
    { "Allocates",
      "What its code allocated, also as a share of all allocation and for each entry" },
    { "Allocated For", "What was allocated to make its closures" },
    { "Closures", "How many of those were made, and how often each was entered" },
    { "Arguments, Free Variables",
      "A letter for each: I, W, C, F and D are boxed Int, Word, Char, Float and Double, and the lower case unboxed. L is a list, T a tuple, E an enumeration, S and M a type with one or many constructors, P another primitive, &gt; a function, + a dictionary and . unknown" },
  };
  g_autoptr (TksTable) table = tks_ticky_table_new (self->view->run, self->view->range);

  tks_html_begin_section (self, "ticky", "Ticky");
  tks_html_add_table (self, "Counters", table, G_MAXUINT64);
  g_string_append (self->text, "<div class=\"card key\"><h3>Key</h3><dl>\n");
  for (gsize i = 0; i < G_N_ELEMENTS (key); i++)
    g_string_append_printf (self->text, "<div><dt>%s</dt><dd>%s</dd></div>\n", key[i][0],
                            key[i][1]);
  g_string_append (self->text, "</dl></div>\n");
  tks_html_end_section (self);
}

void
tks_html_add_run (TksHtml *self)
{
  TksRun *run = self->view->run;
  TksQuery query = tks_view_get_query (self->view);
  g_autoptr (TksReport) summary = tks_view_summarise_for_others (self->view);

  tks_html_add_overview (self, summary);
  tks_html_end_section (self);
  if (query.kind != TKS_TREE_HEAP && tks_time_query_check (run, &query, NULL))
    add_stacks (self, &query);
  if (run->heap.censuses.len > 0 || run->runtime.heap_size.len > 0)
    add_heap (self);
  query.kind = TKS_TREE_HEAP;
  query.lanes = TKS_LANES_MERGED;
  if (tks_time_query_check (run, &query, NULL))
    add_stacks (self, &query);
  if (run->graph != NULL)
    add_snapshot (self);
  if (run->ticky.samples.len > 0)
    add_ticky (self);
  if (tks_run_has_schedule (run))
    add_runtime (self);
}
