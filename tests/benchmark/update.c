/* Times what each page works out when one more block of a live log arrives, early and late in the
 * run, and prints a Markdown table.
 *
 *     update LOG-FOLDER [scheduler|heap|time] */
#include "analysis/events/tks-event-list.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-regroup.h"
#include "analysis/heap/tks-series.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/runtime/tks-activity.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/time/tks-live-tree.h"
#include "support/tks-growing-log.h"

#include <stdio.h>
#include <time.h>

/* An update that cost what the whole run does would grow almost sixfold from the second tenth of
 * the log to the last but one. */
#define N_TENTHS 10

/* A goal is missed if every round misses it. */
#define N_ROUNDS 5

/* The first updates add up all that came before. */
#define N_WARM_UPS 2

static void
sort_table (TksTable *table)
{
  g_free (tks_table_sort (table, table->sort_column, table->sort_descending));
  tks_table_unref (table);
}

static void
show_overview (TksRun *run)
{
  tks_report_free (tks_summary_new (run, TKS_WHOLE_RUN, TKS_FOR_THE_USER, NULL));
}

static void
show_events (TksRun *run)
{
  tks_event_list_unref (
      tks_event_list_new (run, TKS_WHOLE_RUN, &(TksEventFilter){ 0 }, NULL, NULL));
}

static void
show_tree (TksRun *run, const TksQuery *query)
{
  TksTable *functions;

  tks_tree_unref (tks_live_tree_new (run, query, TKS_GROUP_BY_FUNCTION, &functions));
  sort_table (functions);
}

static void
show_flame_graph (TksRun *run)
{
  show_tree (run, &TKS_QUERY_INIT);
}

static void
show_time_order (TksRun *run)
{
  show_tree (run, &(TksQuery){ TKS_WHOLE_RUN, .in_time_order = TRUE });
}

static void
show_groups (TksRun *run, TksGroups *groups)
{
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, groups, TKS_WHOLE_RUN);

  sort_table (tks_heap_table_new (stats, TRUE));
  tks_table_unref (tks_suspect_table_new (stats));
  tks_series_unref (tks_series_new (stats, &(TksBandOptions){ .n_bands = TKS_DEFAULT_BANDS }));
}

static void
show_heap (TksRun *run)
{
  show_groups (run, NULL);
}

static void
show_regrouped_heap (TksRun *run)
{
  g_autoptr (TksGroups) regrouped = tks_run_regroup (run, TKS_REGROUP_COST_CENTRE, NULL,
                                                     &(TksOwnership){ 0 });
  show_groups (run, regrouped);
}

static void
show_runtime (TksRun *run, TksTable *(*tabulate) (const TksSchedule *, TksSpan))
{
  g_autoptr (TksSchedule) schedule = tks_schedule_new (run, tabulate == tks_thread_table_new);
  TksAmountColumn durations = tks_pause_durations (run, TKS_WHOLE_RUN);

  tks_spread_of (&durations);
  tks_column_clear (&durations);
  sort_table (tabulate (schedule, TKS_WHOLE_RUN));
}

static void
show_pauses (TksRun *run)
{
  show_runtime (run, tks_pause_table_new);
}

static void
show_threads (TksRun *run)
{
  show_runtime (run, tks_thread_table_new);
}

static void
show_spans (TksRun *run)
{
  show_runtime (run, tks_span_table_new);
}

typedef struct
{
  const char *log;
  const char *title;
  void (*show) (TksRun *run);
  double max_growth; /* 0 for those that list ever more pauses or threads. */
} View;

static double
get_cpu_ms (void)
{
  return (double) clock () / CLOCKS_PER_SEC * 1000;
}

typedef struct
{
  TksGrowingLog log;
  TksRun *run;
} Stream;

/* Returns the time that it took. */
static double
update (Stream *self, const View *view)
{
  double start_ms = get_cpu_ms ();

  tks_growing_log_extend (&self->log, 1);
  g_clear_object (&self->run);
  self->run = tks_join_preview (&self->log.join, &self->log.publisher,
                                tks_join_find_settled_time (&self->log.join));
  g_free (tks_activity_new (self->run));
  view->show (self->run);
  return get_cpu_ms () - start_ms;
}

static void
start (Stream *self, GBytes *bytes, gsize n_tenths, const View *view)
{
  self->run = NULL;
  tks_growing_log_init (&self->log, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  while (self->log.splitter.offset < g_bytes_get_size (bytes) / N_TENTHS * n_tenths)
    tks_growing_log_extend (&self->log, 1);
  for (int i = 0; i < N_WARM_UPS; i++)
    update (self, view);
}

typedef struct
{
  double growth;
  double early_ms;
  double late_ms;
  double afresh_ms;
} Round;

/* An early and a late stream take turns, so that the machine is as busy for one as for the other.
 */
static Round
race (GBytes *bytes, const View *view)
{
  Stream early;
  Stream late;
  Round round = { 0 };
  int n_updates = 0;

  start (&early, bytes, 1, view);
  start (&late, bytes, N_TENTHS - 2, view);
  for (gsize end = early.log.splitter.offset + g_bytes_get_size (bytes) / N_TENTHS;
       early.log.splitter.offset < end; n_updates++)
    {
      round.early_ms += update (&early, view);
      round.late_ms += update (&late, view);
    }

  double start_ms = get_cpu_ms ();
  tks_run_forget_entries (late.run);
  g_free (tks_activity_new (late.run));
  view->show (late.run);
  round = (Round){ round.late_ms / round.early_ms, round.early_ms / n_updates,
                   round.late_ms / n_updates, get_cpu_ms () - start_ms };
  g_object_unref (early.run);
  g_object_unref (late.run);
  tks_growing_log_clear (&early.log);
  tks_growing_log_clear (&late.log);
  return round;
}

static int
compare_rounds (const void *a, const void *b)
{
  return TKS_COMPARE (((const Round *) a)->growth, ((const Round *) b)->growth);
}

static gboolean
measure (const char *folder, const View *view)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.eventlog", folder, view->log);
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);
  Round rounds[N_ROUNDS];

  if (mapped == NULL)
    g_error ("Could not read %s", path);

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (mapped);
  for (int i = 0; i < N_ROUNDS; i++)
    rounds[i] = race (bytes, view);
  qsort (rounds, N_ROUNDS, sizeof *rounds, compare_rounds);

  const Round *median = &rounds[N_ROUNDS / 2];
  g_autofree char *goal = g_strdup_printf ("%.1f×", view->max_growth);
  printf ("| %s: %s | %.1f ms | %.1f ms | %.1f× | %s | %.1f ms |\n", view->log, view->title,
          median->early_ms, median->late_ms, median->growth, view->max_growth > 0 ? goal : "",
          median->afresh_ms);
  return view->max_growth == 0 || rounds[0].growth <= view->max_growth;
}

int
main (int argc, char **argv)
{
  static const View views[] = {
    { "scheduler", "overview", show_overview, 2.5 },
    { "scheduler", "pauses", show_pauses },
    { "scheduler", "threads", show_threads },
    { "scheduler", "spans", show_spans },
    { "scheduler", "events", show_events, 2.5 },
    { "heap", "overview", show_overview, 2.5 },
    { "heap", "bands", show_heap, 2.5 },
    { "heap", "regrouped", show_regrouped_heap, 2.5 },
    { "time", "overview", show_overview, 2.5 },
    { "time", "flame graph", show_flame_graph, 1.5 },
    { "time", "time order", show_time_order, 1.5 },
  };
  gboolean is_met = argc >= 2;

  puts (
      "| View | Early update | Late update | Growth | Goal | Late, worked out afresh |\n|---|--:|--:|--:|--:|--:|");
  for (gsize i = 0; i < G_N_ELEMENTS (views) && argc >= 2; i++)
    if (argc == 2 || g_str_equal (argv[2], views[i].log))
      is_met &= measure (argv[1], &views[i]);
  return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
