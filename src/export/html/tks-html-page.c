/* One page that needs no network. Like every export it is in English, whatever the locale. */
#include "analysis/compare/tks-diff-report.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/snapshot/tks-listing.h"
#include "analysis/time/tks-time-tree.h"
#include "config.h"
#include "export/html/tks-html.h"
#include "export/tks-report-resources.h"
#include "view/reports/tks-tables.h"

#define MAX_PAUSES 100

static void
add_stacks (TksHtml *self, const TksQuery *query)
{
  gboolean is_heap = query->kind == TKS_TREE_HEAP;
  g_autoptr (TksTree) tree = tks_time_tree_new (self->view->run, query);
  g_autoptr (TksTable) table = tks_function_table_new (tree, self->view->tree->grouping, NULL);

  tks_html_begin_section (self, is_heap ? "heap-stacks" : "time",
                          is_heap ? "Heap by Stack" : "Time");
  tks_html_add_flame (self, tree);
  tks_html_add_table (self, "Functions", table, G_MAXUINT64);
  tks_html_end_section (self);
}

static void
add_heap (TksHtml *self)
{
  const TksRun *run = self->view->run;
  g_autofree char *breakdown = tks_heap_dup_breakdown_title (&run->heap);
  g_autofree char *caption = g_strjoin (" by ", "Live heap", breakdown, NULL);
  TksHeapChart charts[TKS_N_SIDES];

  tks_heap_charts_init (charts, self->view, NULL);
  tks_html_begin_section (self, "heap", "Heap");
  if (run->heap.censuses.len > 0)
    {
      g_autoptr (TksTable) table = tks_heap_table_new (charts->heap.stats, TRUE);

      tks_table_set_order (table, "mean_bytes");
      tks_html_add_heap_chart (self, charts, caption);
      tks_html_add_table (self, "Buckets", table, self->view->output->max_buckets);
    }
  if (run->runtime.heap_size.len > 0)
    tks_html_add_memory_chart (self, charts, &run->runtime);
  tks_html_end_section (self);
  tks_heap_chart_clear (charts);
}

static void
add_runtime (TksHtml *self)
{
  g_autoptr (TksSchedule) schedule = tks_schedule_new (self->view->run, FALSE);
  g_autoptr (TksTable) pauses = tks_pause_table_new (schedule, self->view->range);
  g_autoptr (TksTable) spans = tks_span_table_new (schedule, self->view->range);

  tks_html_begin_section (self, "runtime", "Runtime");
  tks_html_add_table (self, "GC pauses", pauses, MAX_PAUSES);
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
  tks_html_add_flame (self, dominators);
  tks_html_add_table (self, "Census", census->table, G_MAXUINT64);
  tks_html_end_section (self);
}

static void
add_run (TksHtml *self)
{
  TksRun *run = self->view->run;
  TksQuery query = tks_view_get_query (self->view);
  g_autoptr (TksReport) summary = tks_view_summarise_for_others (self->view);

  tks_html_begin_section (self, "summary", "Summary");
  tks_html_add_report (self, summary);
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
    {
      g_autoptr (TksTable) table = tks_ticky_table_new (run, query.range);

      tks_html_begin_section (self, "ticky", "Ticky");
      tks_html_add_table (self, "Counters", table, G_MAXUINT64);
      tks_html_end_section (self);
    }
  if (run->runtime.collections.len > 0)
    add_runtime (self);
}

static void
add_comparison (TksHtml *self, const TksComparison *comparison)
{
  TksHeapChart charts[TKS_N_SIDES];

  tks_html_begin_section (self, "summary", "Summary");
  tks_html_add_report (self, tks_diff_report_new (comparison));
  tks_html_end_section (self);
  if (comparison->time.functions.table != NULL)
    {
      tks_html_begin_section (self, "time", "Time");
      g_string_append (
          self->text,
          "<p class=\"dim\">Each stack is as wide as on its costlier side. Orange costs more than before, blue less, and grey is noise.</p>");
      tks_html_add_flame (self, comparison->time.both);
      tks_html_add_table (self, "Functions", comparison->time.functions.table, G_MAXUINT64);
      tks_html_end_section (self);
    }
  if (comparison->heap.table == NULL)
    return;

  tks_heap_charts_init (charts, self->view, comparison);
  tks_html_begin_section (self, "heap", "Heap");
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      tks_html_add_heap_chart (self, &charts[side], side == TKS_BEFORE ? "Before" : "After");
      tks_heap_chart_clear (&charts[side]);
    }
  tks_html_add_table (self, "Buckets", comparison->heap.table, self->view->output->max_buckets);
  tks_html_end_section (self);
}

static void
append_resource (GString *text, const char *path)
{
  g_autoptr (GBytes) bytes = g_resource_lookup_data (tks_report_get_resource (), path, 0, NULL);

  g_string_append_len (text, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

/* The range and the transforms, without which a reader would take it for the whole run. */
static void
append_scope (GString *text, const TksView *view)
{
  TksSpan shown = tks_span_clamp (view->range, tks_run_get_span (view->run));
  g_autofree char *start = tks_cell_format (TKS_AMOUNT (shown.start_ns), TKS_CELL_INSTANT);
  g_autofree char *end = tks_cell_format (TKS_AMOUNT (shown.end_ns), TKS_CELL_INSTANT);

  if (!tks_span_is_whole (view->range))
    g_string_append_printf (text, "<span class=\"chip\">%s – %s</span>", start, end);
  for (guint i = 0; i < tks_query_count_transforms (&view->tree->query); i++)
    {
      g_autofree char *title = tks_transform_dup_title (
          g_ptr_array_index (view->tree->query.transforms, i));

      tks_string_append_markup (g_string_append (text, "<span class=\"chip\">"), title, -1);
      g_string_append (text, "</span>");
    }
}

gboolean
tks_write_html (const TksView *view, TksOutput *output, GError **error)
{
  g_autoptr (TksComparison) comparison = NULL;
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GString) contents = g_string_new (NULL);
  g_autoptr (GString) omissions = g_string_new (NULL);
  TksHtml self = { view, body, contents, omissions };
  GString *page = tks_output_get_buffer (output);

  if (!tks_view_compare (view, &comparison, error))
    return FALSE;
  if (comparison != NULL)
    add_comparison (&self, comparison);
  else
    add_run (&self);
  if (omissions->len > 0)
    {
      tks_html_begin_section (&self, "left-out", "Left Out");
      g_string_append_printf (
          body,
          "<p>To keep this page small, it has only part of the data. Thunkscope itself shows all of it.</p><ul>\n%s</ul>",
          omissions->str);
      tks_html_end_section (&self);
    }

  tks_export_hide_homes (view, body);
  g_string_append (
      page,
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
  tks_string_append_markup (page, view->title, -1);
  append_resource (g_string_append (page, "</title>\n<style>\n"), "/report/report.css");
  tks_string_append_markup (g_string_append (page, "</style></head>\n<body><header><h1>"),
                            view->title, -1);
  append_scope (g_string_append (page, "</h1>"), view);
  g_string_append_printf (
      page,
      "<nav>%s</nav></header>\n<main>\n%s</main>\n<footer>Made by Thunkscope " TKS_VERSION
      "</footer>\n<script>\n",
      contents->str, body->str);
  append_resource (page, "/report/report.js");
  append_resource (page, "/report/report-heap.js");
  append_resource (page, "/report/report-flame.js");
  g_string_append (page, "</script></body></html>\n");
  return TRUE;
}
