/* Times what the window does when the user acts, without the window, and prints a Markdown table.
 *
 *     interact LOG-FOLDER */
#include "analysis/compare/tks-comparison.h"
#include "analysis/events/tks-event-list.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-regroup.h"
#include "analysis/heap/tks-similar.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/shapes/tks-callers.h"
#include "analysis/shapes/tks-outline.h"
#include "analysis/time/tks-functions.h"
#include "analysis/time/tks-time-tree.h"
#include "chart/area/tks-area-paint.h"
#include "chart/flame/tks-flame-scene.h"
#include "chart/timeline/tks-timeline.h"
#include "import/tks-loader.h"

#include <stdio.h>

#define N_ROUNDS 9
#define N_PASSES 3
#define WIDTH 1920
#define HEIGHT 1080
#define ANSWER_GOAL_MS 100
#define REDRAW_GOAL_MS 16
#define COMPARISON_GOAL_MS 500
#define PREPARATION_GOAL_MS 1000

typedef struct
{
  char *title;
  int goal_ms;
  guint64 least_us;
  guint64 median_us; /* Of its quietest pass. */
} Result;

typedef struct
{
  TKS_COLUMN (Result) results;
  gsize n_done; /* In this pass. */
} Scores;

typedef struct
{
  Scores *scores;
  TksRun *run;
  TksCanvas *canvas;
  TksQuery query;
  TksTree *tree;
  guint32 frame;
  TksFlameScene scene;
  TksHeapStats *stats;
  TksTable *table;
  TksSeries *series;
  TksChartKind kind;
  TksSchedule *schedule;
  TksTimeline timeline;
  double zoom;
  TksEventList *events;
  int round;
} Bench;

static void
measure (Bench *self, const char *title, void (*act) (Bench *), int goal_ms)
{
  guint64 times_us[N_ROUNDS];

  for (self->round = 0; self->round < N_ROUNDS; self->round++)
    {
      gint64 start_us = g_get_monotonic_time ();
      act (self);
      times_us[self->round] = (guint64) (g_get_monotonic_time () - start_us);
    }
  tks_items_sort_by_time (times_us, N_ROUNDS, sizeof *times_us);

  Scores *scores = self->scores;
  if (scores->n_done == scores->results.len)
    tks_column_append (&scores->results,
                       (Result){ g_strdup (title), goal_ms, G_MAXUINT64, G_MAXUINT64 });

  Result *result = &scores->results.at[scores->n_done++];
  result->least_us = MIN (result->least_us, times_us[0]);
  result->median_us = MIN (result->median_us, times_us[N_ROUNDS / 2]);
}

static void
answer_query (Bench *self)
{
  g_clear_pointer (&self->tree, tks_tree_unref);
  self->tree = tks_time_tree_new (self->run, &self->query);
  tks_table_unref (tks_function_table_new (self->tree, TKS_GROUP_BY_FUNCTION, NULL));
}

static void
search (Bench *self)
{
  g_autoptr (GRegex) pattern = tks_pattern_new ("type.*[0-9]5$", TRUE, NULL);
  g_autoptr (TksMatches) matches = tks_matches_new (self->tree, pattern);

  tks_table_unref (tks_function_table_new (self->tree, TKS_GROUP_BY_FUNCTION, matches->frames));
}

static void
make_sandwich (Bench *self)
{
  tks_tree_unref (tks_callers_tree_new (self->tree, self->frame));
  tks_tree_unref (tks_callees_tree_new (self->tree, self->frame));
}

static void
invert (Bench *self)
{
  tks_outline_free (tks_outline_new (self->tree, TRUE, &(TksIdMap){ 0 }));
}

/* Each round shows other rows at another zoom, so that no label is where it was. */
static void
redraw_flame (Bench *self)
{
  tks_flame_scene_set_tree (&self->scene, self->tree, NULL);
  self->scene.width = 1.0 / (1 + self->round);
  self->scene.depth_px = 150.0 * self->round;
  tks_flame_scene_layout (&self->scene, self->canvas, WIDTH, HEIGHT);
  tks_canvas_fill (self->canvas, (TksRect){ 0, 0, WIDTH, HEIGHT }, self->canvas->theme.background,
                   1);
  tks_flame_scene_paint (&self->scene, self->canvas);
}

static void
compare_with_itself (Bench *self)
{
  g_autoptr (TksPairing) pairing = tks_pairing_new (self->run, self->run, TKS_TREE_DEFAULT);
  TksDiffQuery query = { TKS_QUERY_INIT, { TKS_WHOLE_RUN, TKS_WHOLE_RUN }, .wants_trees = TRUE };

  tks_comparison_unref (tks_comparison_new (pairing, &query));
}

static void
measure_transform (Bench *self, const char *title, TksTransformKind kind, const char *name)
{
  tks_query_add_transform (&self->query, tks_transform_new (kind, (const char *[]){ name, NULL }));

  measure (self, title, answer_query, ANSWER_GOAL_MS);
  tks_query_clear (&self->query);
}

static void
measure_time_page (Bench *self)
{
  measure (self, "time: select the whole run", answer_query, ANSWER_GOAL_MS);
  guint32 node = MIN (20, self->tree->n_nodes - 1);
  g_autofree char *name = tks_frame_dup_name (tks_tree_get_frame (self->tree, node));
  const char *module = tks_tree_get_frame (self->tree, node)->module;

  self->frame = self->tree->nodes[node].frame;
  measure (self, "time: search", search, ANSWER_GOAL_MS);
  measure (self, "time: sandwich", make_sandwich, ANSWER_GOAL_MS);
  measure (self, "time: invert the call tree", invert, ANSWER_GOAL_MS);
  measure (self, "time: redraw the flame graph", redraw_flame, REDRAW_GOAL_MS);
  measure_transform (self, "time: focus", TKS_TRANSFORM_FOCUS, name);
  measure_transform (self, "time: merge", TKS_TRANSFORM_MERGE, name);
  measure_transform (self, "time: collapse a module", TKS_TRANSFORM_COLLAPSE_MODULE, module);
  measure (self, "time: compare, with all three flame graphs", compare_with_itself,
           COMPARISON_GOAL_MS);
  self->query.in_time_order = TRUE;
  measure (self, "time: select the whole run in time order", answer_query, ANSWER_GOAL_MS);
  measure (self, "time: redraw in time order", redraw_flame, REDRAW_GOAL_MS);
}

static void
clear_heap_answer (Bench *self)
{
  g_clear_pointer (&self->stats, tks_heap_stats_unref);
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->series, tks_series_unref);
}

static void
sort_buckets (Bench *self)
{
  g_autoptr (TksTable) table = tks_heap_table_at_census (self->table, self->stats, 0);
  g_free (tks_table_sort (
      table, tks_table_find_column (table, self->round % 2 ? "name" : "growth_bytes_per_s"), TRUE));
}

static void
answer_for_heap (Bench *self, TksGroups *groups)
{
  clear_heap_answer (self);
  self->stats = tks_heap_stats_new (self->run, groups, TKS_WHOLE_RUN);
  self->table = tks_heap_table_new (self->stats, TRUE);
  self->series = tks_series_new (self->stats, &(TksBandOptions){ .n_bands = TKS_DEFAULT_BANDS });
  tks_table_unref (tks_suspect_table_new (self->stats));
  sort_buckets (self);
}

static void
select_heap (Bench *self)
{
  answer_for_heap (self, NULL);
}

static void
regroup (Bench *self)
{
  g_autoptr (TksGroups) regrouped = tks_run_regroup (self->run, TKS_REGROUP_COST_CENTRE, NULL,
                                                     &(TksOwnership){ 0 });
  answer_for_heap (self, regrouped);
}

static void
find_similar (Bench *self)
{
  tks_table_unref (tks_similar_table_new (self->stats, 0));
}

static void
redraw_heap (Bench *self)
{
  g_autoptr (GHashTable) memory = tks_band_colours_new ();
  g_autofree guint *colours = tks_band_colours_assign (memory, self->series);
  TksAreaContent content = {
    self->series,        colours,
    &self->run->markers, tks_run_get_span (self->run),
    self->kind,          { &self->run->runtime.live, NULL, &self->run->runtime.heap_size }
  };
  TksAreaLayout layout = { 0 };

  tks_area_layout (&layout, self->canvas, &content, WIDTH, HEIGHT);
  tks_canvas_fill (self->canvas, (TksRect){ 0, 0, WIDTH, HEIGHT }, self->canvas->theme.background,
                   1);
  tks_area_paint (self->canvas, &layout, TKS_NONE);
  tks_area_paint_legend (self->canvas, &layout, (TksAreaCursor){ layout.peak }, TKS_NONE, TKS_NONE);
  tks_area_layout_clear (&layout);
}

static void
measure_heap_page (Bench *self)
{
  measure (self, "heap: regroup", regroup, ANSWER_GOAL_MS);

  measure (self, "heap: select the whole run", select_heap, ANSWER_GOAL_MS);
  measure (self, "heap: sort the table", sort_buckets, ANSWER_GOAL_MS);
  measure (self, "heap: find similar bands", find_similar, ANSWER_GOAL_MS);
  measure (self, "heap: redraw stacked areas", redraw_heap, REDRAW_GOAL_MS);
  self->kind = TKS_CHART_NORMALISED;
  measure (self, "heap: redraw normalised", redraw_heap, REDRAW_GOAL_MS);
  self->kind = TKS_CHART_SHAPES;
  measure (self, "heap: redraw lines", redraw_heap, REDRAW_GOAL_MS);
  self->query.kind = TKS_TREE_HEAP;
  measure (self, "heap: flame graph of the whole run", answer_query, ANSWER_GOAL_MS);
  clear_heap_answer (self);
}

static void
work_out_schedule (Bench *self)
{
  g_clear_pointer (&self->schedule, tks_schedule_unref);
  self->schedule = tks_schedule_new (self->run, TRUE);
}

/* Each round pans on by a tenth of the run. */
static void
redraw_timeline (Bench *self)
{
  double length_ns = (double) self->run->last_ns / self->zoom;
  guint64 start_ns = tks_round_amount (((double) self->run->last_ns - length_ns) * self->round
                                       / N_ROUNDS);

  self->timeline.range = (TksSpan){ start_ns, start_ns + tks_round_amount (length_ns) };
  tks_timeline_arrange (&self->timeline);
  tks_timeline_layout (&self->timeline, self->canvas, WIDTH, HEIGHT);
  tks_canvas_fill (self->canvas, (TksRect){ 0, 0, WIDTH, HEIGHT }, self->canvas->theme.background,
                   1);
  tks_timeline_paint (&self->timeline, self->canvas);
}

static void
list_pauses (Bench *self)
{
  tks_table_unref (tks_pause_table_new (self->schedule, TKS_WHOLE_RUN));
}

static void
list_threads (Bench *self)
{
  tks_table_unref (tks_thread_table_new (self->schedule, (TksSpan){ 0, self->run->last_ns / 2 }));
}

static void
list_spans (Bench *self)
{
  tks_table_unref (tks_span_table_new (self->schedule, TKS_WHOLE_RUN));
}

static void
count_events (Bench *self)
{
  g_clear_pointer (&self->events, tks_event_list_unref);
  self->events = tks_event_list_new (self->run, TKS_WHOLE_RUN, &(TksEventFilter){ 0 }, NULL, NULL);
}

static void
scroll_events (Bench *self)
{
  tks_table_unref (tks_event_list_read (
      self->events, self->run->n_events * (guint) self->round / N_ROUNDS, 450, NULL));
}

static void
measure_runtime_page (Bench *self)
{
  static const double zooms[] = { 1, 10, 100, 1e3, 1e4, 1e6, 1e8 };
  measure (self, "runtime: trace every thread, once", work_out_schedule, PREPARATION_GOAL_MS);

  tks_timeline_init (&self->timeline);
  self->timeline.schedule = self->schedule;
  self->timeline.offered = tks_timeline_list_rows (self->schedule, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      g_autofree char *title = g_strdup_printf ("runtime: redraw at %.0f×", zooms[i]);

      self->zoom = zooms[i];
      measure (self, title, redraw_timeline, REDRAW_GOAL_MS);
    }
  measure (self, "runtime: list pauses", list_pauses, ANSWER_GOAL_MS);
  measure (self, "runtime: list threads", list_threads, ANSWER_GOAL_MS);
  measure (self, "runtime: list spans", list_spans, ANSWER_GOAL_MS);
  measure (self, "events: count the whole run", count_events, PREPARATION_GOAL_MS);
  measure (self, "events: scroll anywhere", scroll_events, ANSWER_GOAL_MS);
  tks_timeline_clear (&self->timeline);
  tks_event_list_unref (self->events);
  tks_schedule_unref (self->schedule);
}

static gboolean
measure_log (Scores *scores, TksCanvas *canvas, const char *folder, const char *name,
             void (*measure_page) (Bench *))
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  Bench self = { scores,
                 tks_load_file (file, &(TksLoadOptions){ .keeps = TKS_KEEP_TABLES_AND_EVENTS },
                                NULL, &error),
                 canvas, TKS_QUERY_INIT };

  if (self.run == NULL)
    {
      g_printerr ("%s\n", error->message);
      return FALSE;
    }
  tks_flame_scene_init (&self.scene);
  self.scene.has_minimap = TRUE;

  measure_page (&self);
  tks_flame_scene_clear (&self.scene);
  g_clear_pointer (&self.tree, tks_tree_unref);
  g_object_unref (self.run);
  return TRUE;
}

/* Empties @scores. Returns FALSE if every round of an action missed its goal. */
static gboolean
report (Scores *scores)
{
  gboolean is_met = TRUE;

  puts ("| Action | Takes | Goal |\n|---|--:|--:|");
  tks_column_foreach (result, &scores->results)
    {
      printf ("| %s | %.1f ms | %d ms |\n", result->title, (double) result->median_us / 1000,
              result->goal_ms);
      is_met &= result->least_us <= (guint64) result->goal_ms * 1000;
      g_free (result->title);
    }
  tks_column_clear (&scores->results);
  return is_met;
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    {
      g_printerr ("usage: interact LOG-FOLDER\n");
      return 2;
    }

  g_autoptr (TksCanvas) canvas = tks_canvas_new_offscreen (tks_theme_new (FALSE, FALSE));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);

  canvas->cr = cairo_create (surface);
  Scores scores = { 0 };
  gboolean has_logs = TRUE;

  /* An action's rounds take less than a second, all of which can be busy. */
  for (int pass = 0; pass < N_PASSES && has_logs; pass++, scores.n_done = 0)
    has_logs = measure_log (&scores, canvas, argv[1], "time.eventlog", measure_time_page)
               && measure_log (&scores, canvas, argv[1], "heap.eventlog", measure_heap_page)
               && measure_log (&scores, canvas, argv[1], "scheduler.eventlog",
                               measure_runtime_page);

  gboolean is_met = report (&scores) && has_logs;
  cairo_destroy (canvas->cr);
  cairo_surface_destroy (surface);
  return !is_met;
}
