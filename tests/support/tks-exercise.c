#include "support/tks-exercise.h"

#include "analysis/events/tks-event-list.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/heap/tks-heap-table.h"
#include "analysis/heap/tks-similar.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-runtime-tables.h"
#include "analysis/shapes/tks-callers.h"
#include "analysis/shapes/tks-outline.h"
#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-inspection.h"
#include "analysis/snapshot/tks-retainers.h"
#include "analysis/snapshot/tks-snapshot-diff.h"
#include "analysis/snapshot/tks-thread-listing.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-error.h"
#include "chart/flame/tks-flame-scene.h"
#include "chart/timeline/tks-timeline.h"
#include "chart/tks-strip.h"
#include "export/tks-formats.h"
#include "import/tks-loader.h"
#include "snapshot/tks-dominators.h"
#include "support/tks-exercise-file.h"
#include "support/tks-exercise-recorder.h"
#include "support/tks-exercise-words.h"
#include "view/tks-view.h"

#define WIDTH 240
#define HEIGHT 400

/* Only one turn in so many paints or exports. */
#define TURNS_PER_SLOW_ONE 4

void
tks_exercise_graph (TksGraph *graph, guint64 address)
{
  g_autoptr (TksClosureSet) all = tks_closure_set_new (graph);

  for (TksListingKind kind = 0; kind < TKS_N_LISTINGS; kind++)
    {
      g_autoptr (TksListing) listing = tks_listing_new (graph, kind, TRUE);
      guint64 n_bytes = 0;

      for (guint32 row = 0;
           row < tks_table_count_rows (listing->table) && kind < TKS_LISTING_THUNKS; row++)
        n_bytes += tks_table_get (listing->table, row,
                                  tks_table_find_column (listing->table, "bytes"))
                       .amount;
      g_assert_cmpuint (n_bytes, ==, kind < TKS_LISTING_THUNKS ? graph->n_bytes : 0);
    }
  tks_closure_set_add_all (all);

  g_autoptr (TksRetainers) retainers = tks_retainers_new (all, NULL);
  g_assert_cmpuint (tks_tree_get_total (retainers->tree->tree), ==, graph->n_bytes);
  g_assert_cmpuint (tks_graph_get_dominators (graph)->retained[TKS_ROOTS_NODE], ==, graph->n_bytes);
  tks_table_unref (tks_closure_table_new (all, 300));
  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (tks_graph_get_info (graph, node)->type == TKS_TSO)
      tks_table_unref (tks_stack_table_new (graph, node));
    else if (graph->addresses.at[node] == address)
      tks_report_free (tks_inspection_new (graph, node, 100));
}

static TksCanvas *
get_canvas (void)
{
  static TksCanvas *canvas;

  if (canvas == NULL)
    {
      cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);

      canvas = tks_canvas_new_offscreen (tks_theme_new (FALSE, FALSE));
      canvas->cr = cairo_create (surface);
      cairo_surface_destroy (surface);
    }
  return canvas;
}

static void
exercise_tree (TksRun *run, const TksQuery *query)
{
  if (!tks_time_query_check (run, query, NULL))
    return;

  g_autoptr (TksTree) tree = tks_time_tree_new (run, query);
  guint32 frame = tree->nodes[tree->n_nodes / 2].frame;
  TksFlameScene scene;

  g_autoptr (TksTable) modules = tks_function_table_new (tree, TKS_GROUP_BY_MODULE, NULL);
  guint64 sum = 0;

  for (gsize row = 0; row < tks_table_count_rows (modules); row++)
    sum += tks_table_get (modules, row, tks_table_find_column (modules, "self")).amount;
  if (!query->in_time_order)
    g_assert_cmpuint (sum, ==, tks_tree_get_total (tree));
  tks_tree_unref (tks_callers_tree_new (tree, frame));
  tks_tree_unref (tks_callees_tree_new (tree, frame));
  tks_outline_free (tks_outline_new (tree, TRUE, &(TksIdMap){ 0 }));
  tks_flame_scene_init (&scene);
  scene.has_minimap = TRUE;
  tks_flame_scene_set_tree (&scene, tree, NULL);
  tks_flame_scene_layout (&scene, get_canvas (), WIDTH, HEIGHT);
  tks_flame_scene_clear (&scene);
}

static void
exercise_heap (TksRun *run, TksSpan range, TksRegrouping regrouping)
{
  if (run->heap.censuses.len == 0)
    return;

  g_autoptr (TksGroups) groups = tks_run_regroup (
      run, tks_heap_can_regroup (&run->heap, regrouping) ? regrouping : TKS_REGROUP_BUCKET, NULL,
      &(TksOwnership){ 0 });
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, groups, range);

  tks_table_unref (tks_heap_table_new (stats, TRUE));
  tks_series_unref (tks_series_new (stats, &(TksBandOptions){ .n_bands = 2 }));
  if (stats->heap->buckets.len > 0)
    tks_table_unref (tks_similar_table_new (stats, 0));
}

static void
exercise_runtime (TksRun *run, TksSpan range, gboolean paints)
{
  if (!tks_run_has_schedule (run))
    return;

  g_autoptr (TksSchedule) schedule = tks_schedule_new (run, TRUE);
  TksTimeline timeline;

  tks_table_unref (tks_pause_table_new (schedule, range));
  tks_table_unref (tks_thread_table_new (schedule, range));
  tks_table_unref (tks_capability_table_new (schedule, range));
  tks_table_unref (tks_spark_table_new (schedule, range));
  tks_table_unref (tks_span_table_new (schedule, range));
  tks_table_unref (tks_slowest_span_table_new (schedule, range, TKS_NONE, TKS_ANY_LENGTH));
  tks_timeline_init (&timeline);
  timeline.schedule = schedule;
  timeline.offered = tks_timeline_list_rows (schedule, NULL);
  timeline.range = tks_span_clamp (range, tks_run_get_span (run));
  tks_timeline_arrange (&timeline);
  tks_timeline_layout (&timeline, get_canvas (), WIDTH, HEIGHT);
  if (paints)
    tks_timeline_paint (&timeline, get_canvas ());
  tks_timeline_clear (&timeline);
}

static void
exercise_events (TksRun *run, TksSpan range)
{
  g_autoptr (TksEventList) list = tks_event_list_new (run, range, &(TksEventFilter){ 0 }, NULL,
                                                      NULL);

  tks_table_unref (tks_event_list_read (list, tks_event_list_count (list) / 2, 50, NULL));
}

static void
exercise_export (TksRun *run, TksSpan range, guint turn)
{
  g_auto (TksView) view = tks_view_new ();
  guint n_formats = 1;

  while (tks_export_formats[n_formats].name != NULL)
    n_formats++;

  const TksExportFormat *format = &tks_export_formats[turn % n_formats];
  view.run = g_object_ref (run);
  view.title = g_strdup ("title");
  view.range = range;
  view.heap->chart = turn % (TKS_CHART_SHAPES + 1);
  if (!tks_export_check (format, &view, NULL))
    return;

  g_autoptr (TksOutput) output = tks_output_open ("/dev/null", TKS_MODE_ANY, NULL);
  g_autoptr (GError) error = NULL;

  /* That a range is empty shows only as it is read. */
  if (!tks_export_write (format, &view, output, &error))
    g_assert_error (error, TKS_ERROR, TKS_ERROR_NO_DATA);
}

void
tks_exercise_run (TksRun *run, guint turn)
{
  TksSpan whole = tks_run_get_span (run);
  guint64 third = (whole.end_ns - whole.start_ns) / 3;
  TksSpan range = turn % 3 == 0 && third > 0 && tks_run_has_time_axis (run)
                      ? (TksSpan){ whole.start_ns + third, whole.end_ns - third }
                      : TKS_WHOLE_RUN;
  gboolean is_slow = turn % TURNS_PER_SLOW_ONE == 0;

  tks_report_free (tks_summary_new (run, range, TKS_FOR_THE_USER, NULL));
  if (is_slow)
    exercise_export (run, range, turn / TURNS_PER_SLOW_ONE);
  if (run->graph != NULL)
    {
      tks_exercise_graph (run->graph, run->graph->addresses.at[turn % run->graph->n_nodes]);
      tks_table_unref (tks_census_diff_new ((TksGraph *[]){ run->graph, run->graph }));
      return;
    }

  for (TksTreeKind kind = TKS_TREE_COST_CENTRES; kind <= TKS_TREE_HEAP; kind++)
    {
      TksQuery query = TKS_QUERY_INIT;

      query.kind = kind;
      query.range = range;
      query.in_time_order = turn % 2 == 0 && kind != TKS_TREE_HEAP && tks_run_has_time_axis (run);
      exercise_tree (run, &query);
    }
  exercise_heap (run, range, turn % (TKS_REGROUP_FILE + 1));
  exercise_runtime (run, range, is_slow);
  tks_table_unref (tks_ticky_table_new (run, range));
  if (run->events.store != NULL)
    exercise_events (run, range);
  if (is_slow && tks_run_has_time_axis (run))
    {
      g_autofree TksActivity *activity = tks_activity_new (run);
      TksStripLayout layout = tks_strip_layout (get_canvas (), run, &(TksStripScales){ 0 }, WIDTH);

      tks_strip_paint (get_canvas (), &layout, run, activity);
    }

  g_autoptr (TksPairing) pairing = tks_pairing_new (run, run, TKS_TREE_DEFAULT);
  tks_comparison_unref (tks_comparison_new (
      pairing, &(TksDiffQuery){ TKS_QUERY_INIT, { TKS_WHOLE_RUN, range }, .wants_trees = TRUE }));
}

/* Each byte of length starts a message of ghc-stack-profiler, in a log that has nothing else. */
static void
wrap_stack_messages (GByteArray *log, const guint8 *data, gsize length)
{
  static const char header[] = "hdrbhetbetb\0\0\xb5\xff\xff\0\0\0\0\0\0\0\0ete\0hetehdredatb";

  g_byte_array_append (log, (const guint8 *) header, sizeof header - 1);
  for (gsize at = 0, size; at < length; at += 1 + size)
    {
      size = MIN (data[at], length - at - 1);
      g_byte_array_append (
          log, (guint8[]){ 0, 0xb5, [7] = (guint8) (at >> 8), (guint8) at, [11] = (guint8) size },
          12);
      g_byte_array_append (log, data + at + 1, (guint) size);
    }
}

gboolean
tks_exercise_input (const char *target, const guint8 *data, gsize length, guint turn)
{
  if (g_str_equal (target, "elf") || g_str_equal (target, "ipedb")
      || g_str_equal (target, "ownlog"))
    return tks_exercise_file (target, data, length);
  if (g_str_equal (target, "walker"))
    return tks_exercise_walker (data, length);
  if (g_str_equal (target, "words"))
    return tks_exercise_words (data, length);

  GByteArray *input = g_byte_array_new ();

  if (g_str_equal (target, "stacks"))
    wrap_stack_messages (input, data, length);
  else
    g_byte_array_append (input, data, (guint) length);

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (input);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GError) error = NULL;
  g_autoptr (TksRun) run = tks_load_stream (
      stream, &(TksLoadOptions){ .keeps = TKS_KEEP_TABLES_AND_EVENTS, .n_threads = 1 }, NULL,
      &error);

  g_assert_true (run != NULL || *error->message != '\0');
  if (run != NULL)
    tks_exercise_run (run, turn);
  return run != NULL;
}
