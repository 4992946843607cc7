/* A sketch that is kept up from update to update shows what the whole tree does. */
#include "analysis/time/tks-live-tree.h"
#include "analysis/time/tks-time-tree.h"
#include "chart/flame/tks-flame-layout.h"

#define SEED 20261231
#define N_UPDATES 8
#define SAMPLES_PER_UPDATE 12000
#define N_CAPS 3
#define TICK_NS 1000
#define WIDTH 1200

typedef struct
{
  TksRun *origin;
  TksPublisher publisher;
  GRand *random;
} Stream;

static void
define_frames (Stream *self, guint n_frames)
{
  TksProfile *profile = self->origin->cost_centres;

  for (guint i = 0; i < n_frames; i++)
    tks_profile_add_frame (
        profile,
        (TksFrame){ tks_strings_printf (self->origin->strings, "M%zu", profile->frames.len % 7),
                    tks_strings_printf (self->origin->strings, "f%zu", profile->frames.len), "",
                    .is_mine = i % 2 == 0 });
}

/* Early frames are the common ones. The last capability is idle for the first updates. */
static void
add_sample (Stream *self, guint cap, gboolean is_idle)
{
  TksProfile *profile = self->origin->cost_centres;
  guint32 node = is_idle ? tks_stacks_child (&profile->stacks, TKS_ROOT, 1) : TKS_ROOT;

  for (int depth = is_idle ? 0 : g_rand_int_range (self->random, 0, 9); depth > 0; depth--)
    {
      gint32 n_choices = g_rand_int (self->random) % 4 ? 2 : (gint32) profile->frames.len - 2;

      node = tks_stacks_child (&profile->stacks, node,
                               2 + (guint32) g_rand_int_range (self->random, 0, n_choices));
    }
  tks_column_append (
      &profile->samples,
      (TksSample){ self->origin->last_ns, node, tks_profile_intern_lane (profile, cap, TKS_NONE) });
}

static TksRun *
next_run (Stream *self, guint update)
{
  TksRun *run = tks_run_new (TKS_FORMAT_EVENTLOG);

  define_frames (self, 3);
  for (guint i = 0; i < SAMPLES_PER_UPDATE; i++)
    {
      self->origin->last_ns += i % N_CAPS == 0 ? TICK_NS : 0;
      add_sample (self, i % N_CAPS, i % N_CAPS == N_CAPS - 1 && (update < 4 || i / 900 % 2 == 0));
    }
  if (update == N_UPDATES - 3)
    self->origin->cost_centres->frames.at[2].module = "Late";
  run->last_ns = self->origin->last_ns;
  tks_run_borrow_from (run, &self->publisher);
  tks_profile_publish (self->origin->cost_centres, &self->publisher, run->cost_centres,
                       tks_cache_ref (self->origin->cache));
  tks_profile_finish (run->cost_centres, self->origin->strings, NULL, NULL);
  return run;
}

static void
assert_same_functions (const TksTable *a, const TksTable *b)
{
  g_assert_cmpmem (a->subjects.at, a->subjects.len * sizeof (guint32), b->subjects.at,
                   b->subjects.len * sizeof (guint32));
  for (gsize row = 0; row < tks_table_count_rows (a); row++)
    {
      g_assert_cmpuint (tks_table_look_up (a, row, "self").amount, ==,
                        tks_table_look_up (b, row, "self").amount);
      g_assert_cmpuint (tks_table_look_up (a, row, "total").amount, ==,
                        tks_table_look_up (b, row, "total").amount);
    }
}

/* Returns the node of @whole for each of @sketch. */
static guint32 *
match_nodes (const TksTree *sketch, const TksTree *whole)
{
  guint32 *nodes = g_new0 (guint32, sketch->n_nodes);

  g_assert_cmpuint (sketch->max_depth, ==, whole->max_depth);
  for (guint32 i = 0; i < sketch->n_nodes; i++)
    {
      nodes[i] = tks_tree_find_same (whole, sketch, i);
      g_assert_cmpuint (nodes[i], !=, TKS_NONE);
      g_assert_cmpuint (sketch->nodes[i].total, ==, whole->nodes[nodes[i]].total);
      g_assert_cmpuint (sketch->nodes[i].self, ==, whole->nodes[nodes[i]].self);
    }
  return nodes;
}

static void
assert_same_picture (const TksTree *sketch, const TksTree *whole, const guint32 *nodes)
{
  TksSpan extent = whole->sequence != NULL ? whole->sequence->span
                                           : (TksSpan){ 0, tks_tree_get_total (whole) };
  TksFlameViewport viewport = { { (double) extent.start_ns, (double) extent.end_ns, 0, WIDTH },
                                .row_height = 10,
                                .bottom = 1000 };
  TksFlameBoxes ours = { 0 };
  TksFlameBoxes theirs = { 0 };

  (whole->sequence != NULL ? tks_sequence_layout : tks_flame_layout) (&ours, sketch, &viewport);
  (whole->sequence != NULL ? tks_sequence_layout : tks_flame_layout) (&theirs, whole, &viewport);
  g_assert_cmpuint (ours.len, ==, theirs.len);
  for (gsize i = 0; i < ours.len && i < theirs.len; i++)
    {
      g_assert_cmpmem (&ours.at[i].rect, sizeof (TksRect), &theirs.at[i].rect, sizeof (TksRect));
      g_assert_cmpuint (ours.at[i].node != TKS_NONE ? nodes[ours.at[i].node] : TKS_NONE, ==,
                        theirs.at[i].node);
    }
  tks_column_clear (&ours);
  tks_column_clear (&theirs);
}

static void
follow (const TksQuery *query, TksGrouping grouping)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (TksRun) origin = tks_run_new (TKS_FORMAT_EVENTLOG);
  Stream stream = { origin, .random = random };
  guint n_sketches = 0;

  origin->cache = tks_cache_new ();
  origin->cost_centres->interval_ns = TICK_NS;
  tks_profile_add_frame (origin->cost_centres, tks_frame_for_cost_centre ("IDLE", "IDLE", ""));
  for (guint update = 0; update < N_UPDATES; update++)
    {
      g_autoptr (TksRun) run = next_run (&stream, update);
      g_autoptr (TksTable) functions = NULL;
      g_autoptr (TksTree) sketch = tks_live_tree_new (run, query, grouping, &functions);
      g_autoptr (TksTree) whole = tks_time_tree_new (run, query);
      g_autoptr (TksTable) expected = tks_function_table_new (whole, grouping, NULL);

      assert_same_functions (functions, expected);
      if (!sketch->is_sketch)
        continue;

      g_autofree guint32 *nodes = match_nodes (sketch, whole);
      if (query->in_time_order)
        {
          g_assert_cmpuint (sketch->sequence->n_rows, ==, whole->sequence->n_rows);
          g_assert_cmpuint (sketch->sequence->moments.len, <, whole->sequence->moments.len / 3);
        }
      assert_same_picture (sketch, whole, nodes);
      n_sketches++;
    }
  g_assert_cmpuint (n_sketches, >=, 4);
  tks_publisher_clear (&stream.publisher);
}

static void
test_queries (gconstpointer in_time_order)
{
  static const char *const transforms[] = { "merge=f3", "focus=f4", "collapse-module=M3",
                                            "capability=2", "drop=f5" };
  TksQuery query = { TKS_WHOLE_RUN, .in_time_order = in_time_order != NULL };

  follow (&query, TKS_GROUP_BY_FUNCTION);
  for (guint i = 0; i < G_N_ELEMENTS (transforms); i++)
    {
      g_auto (TksQuery) other = query;

      tks_query_add_transform (&other, tks_transform_parse (transforms[i], NULL));
      other.grouping = i == 3 ? TKS_GROUP_BY_MODULE : TKS_GROUP_BY_FUNCTION;
      other.lanes = i == 2 ? TKS_LANES_CAPABILITY : TKS_LANES_MERGED;
      other.ownership.only_mine = i == 0;
      other.range.start_ns = i == 1 ? 500 * TICK_NS : 0;
      follow (&other, i % (TKS_GROUP_BY_PACKAGE + 1));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/live-tree/flame-graph", NULL, test_queries);
  g_test_add_data_func ("/live-tree/time-order", "", test_queries);
  return g_test_run ();
}
