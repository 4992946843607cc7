/* Each transform is held to what it means for one stack, on seeded random profiles. */
#include "analysis/shapes/tks-callers.h"
#include "analysis/shapes/tks-outline.h"
#include "analysis/shapes/tks-search.h"
#include "analysis/time/tks-functions.h"
#include "analysis/time/tks-time-tree.h"
#include "analysis/tks-enums.h"
#include "chart/flame/tks-flame-scene.h"
#include "model/tks-location.h"
#include "support/tks-test-runs.h"

#define SEED 20261225
#define N_PROFILES 60
#define DEEP 100000

/* In the model a stack is a string with a letter for each frame. The functions a to c are in the
 * module A, and d to f in the module D. */
static char
module_of (char function)
{
  return function < 'd' ? 'A' : 'D';
}

static GPtrArray *
random_stacks (GRand *random)
{
  GPtrArray *stacks = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < 80; i++)
    {
      char *stack = g_malloc0 (9);
      for (int depth = g_rand_int_range (random, 1, 9); depth-- > 0;)
        stack[depth] = (char) g_rand_int_range (random, 'a', 'g');
      g_ptr_array_add (stacks, stack);
    }
  return stacks;
}

static TksRun *
run_of (const GPtrArray *stacks)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < stacks->len; i++)
    for (const char *at = g_ptr_array_index (stacks, i); *at != '\0'; at++)
      g_string_append_printf (text, "%c.%c%c", module_of (*at), *at, at[1] != '\0' ? ';' : ' ');
  return tks_test_run_new (g_strchomp (text->str));
}

/* Returns NULL if the stack is removed. @path is one letter, or two for a subtree. */
static char *
transform_by_definition (const char *stack, TksTransformKind kind, const char *path)
{
  const char *first = strchr (stack, *path);
  GString *kept = g_string_new (NULL);

  if (kind == TKS_TRANSFORM_FOCUS && first != NULL)
    g_string_append (kept, first);
  else if (kind == TKS_TRANSFORM_FOCUS_SUBTREE && g_str_has_prefix (stack, path))
    g_string_append (kept, stack + strlen (path) - 1);
  else if (kind == TKS_TRANSFORM_FOCUS || kind == TKS_TRANSFORM_FOCUS_SUBTREE
           || (kind == TKS_TRANSFORM_DROP && first != NULL))
    return g_string_free (kept, TRUE);
  else if (kind == TKS_TRANSFORM_COLLAPSE && first != NULL)
    g_string_append_len (kept, stack, first + 1 - stack);
  else if (kind == TKS_TRANSFORM_COLLAPSE_RECURSION && first != NULL)
    g_string_append (g_string_append_len (kept, stack, first - stack), strrchr (stack, *path));
  else
    for (const char *at = stack; *at != '\0'; at++)
      {
        gboolean is_in_module = kind == TKS_TRANSFORM_COLLAPSE_MODULE && g_ascii_islower (*at)
                                && module_of (*at) == *path;
        gboolean follows_module = at > stack && g_ascii_islower (at[-1])
                                  && module_of (at[-1]) == *path;

        if (!(is_in_module && follows_module) && !(kind == TKS_TRANSFORM_MERGE && *at == *path))
          g_string_append_c (kept, is_in_module ? *path : *at);
      }
  return g_string_free (kept, FALSE);
}

static char *
stack_of (const TksTree *tree, guint32 node)
{
  GString *stack = g_string_new (NULL);

  for (; node != TKS_ROOT; node = tree->nodes[node].parent)
    if (tks_tree_get_frame (tree, node)->kind != TKS_FRAME_LANE)
      g_string_prepend_c (stack, *tks_tree_get_frame (tree, node)->name);
  return g_string_free (stack, FALSE);
}

static void
assert_tree_holds (const TksTree *tree, const GPtrArray *stacks)
{
  g_autoptr (GHashTable) weights = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint64 *below = g_new0 (guint64, tree->n_nodes);
  guint64 total = 0;

  for (guint32 node = tree->n_nodes; node-- > 0;)
    {
      char *stack = stack_of (tree, node);

      g_hash_table_replace (
          weights, stack,
          GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (weights, stack))
                            + tree->nodes[node].self));
      g_assert_cmpuint (tree->nodes[node].total, ==, tree->nodes[node].self + below[node]);
      if (node != TKS_ROOT)
        below[tree->nodes[node].parent] += tree->nodes[node].total;
    }
  for (guint i = 0; i < stacks->len; i++)
    {
      const char *stack = g_ptr_array_index (stacks, i);
      if (stack == NULL)
        continue;

      gsize weight = GPOINTER_TO_SIZE (g_hash_table_lookup (weights, stack));
      g_assert_cmpuint (weight, >, 0);
      g_hash_table_replace (weights, g_strdup (stack), GSIZE_TO_POINTER (weight - 1));
      total++;
    }
  g_assert_cmpuint (tks_tree_get_total (tree), ==, total);
}

static void
add_transform (TksQuery *query, GPtrArray *stacks, TksTransformKind kind, GRand *random)
{
  char first[] = { (char) g_rand_int_range (random, 'a', 'g'), '\0' };
  char second[] = {
    (char) (kind == TKS_TRANSFORM_FOCUS_SUBTREE ? g_rand_int_range (random, 'a', 'g') : 0), '\0'
  };

  if (kind == TKS_TRANSFORM_COLLAPSE_MODULE)
    *first = module_of (*first);

  char path[] = { *first, *second, '\0' };
  tks_query_add_transform (
      query,
      tks_transform_new (kind, (const char *[]){ first, *second != '\0' ? second : NULL, NULL }));
  for (guint i = 0; i < stacks->len; i++)
    {
      g_autofree char *stack = stacks->pdata[i];
      stacks->pdata[i] = stack != NULL ? transform_by_definition (stack, kind, path) : NULL;
    }
}

static void
test_transform (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < N_PROFILES; round++)
    {
      g_autoptr (GPtrArray) stacks = random_stacks (random);
      g_autoptr (TksRun) run = run_of (stacks);
      g_auto (TksQuery) query = TKS_QUERY_INIT;

      /* Alone and after others; merged, in lanes and in time order. */
      for (int i = 0; i < round % 3; i++)
        add_transform (&query, stacks,
                       (TksTransformKind) g_rand_int_range (random, 0, TKS_TRANSFORM_LANE), random);
      add_transform (&query, stacks, (TksTransformKind) GPOINTER_TO_INT (data), random);
      query.lanes = round % 2 ? TKS_LANES_CAPABILITY : TKS_LANES_MERGED;
      query.in_time_order = round % 5 == 0;

      g_autoptr (TksTree) tree = tks_time_tree_new (run, &query);
      assert_tree_holds (tree, stacks);
      for (gsize i = 0; tree->sequence != NULL && i < tree->sequence->moments.len; i++)
        {
          TksMoment moment = tree->sequence->moments.at[i];
          g_autofree char *stack = moment.node != TKS_NONE ? stack_of (tree, moment.node) : NULL;
          g_assert_cmpstr (
              stack, ==,
              g_ptr_array_index (stacks,
                                 tks_sequence_get_time (tree->sequence, moment) / 1000000 - 1));
        }
    }
}

static void
test_sandwich (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < N_PROFILES; round++)
    {
      g_autoptr (GPtrArray) stacks = random_stacks (random);
      g_autoptr (GPtrArray) above = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GPtrArray) below = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (TksRun) run = run_of (stacks);
      g_autoptr (TksTree) tree = tks_time_tree_new (run, &TKS_QUERY_INIT);
      g_autoptr (TksTree) callers = tks_callers_tree_new (tree, tks_test_frame (run, "c"));
      g_autoptr (TksTree) callees = tks_callees_tree_new (tree, tks_test_frame (run, "c"));

      for (guint i = 0; i < stacks->len; i++)
        {
          const char *stack = g_ptr_array_index (stacks, i);
          const char *call = strchr (stack, 'c');

          g_ptr_array_add (above, call != NULL
                                      ? g_strreverse (g_strndup (stack, (gsize) (call - stack)))
                                      : NULL);
          g_ptr_array_add (below, call != NULL ? g_strdup (call + 1) : NULL);
        }
      assert_tree_holds (callers, above);
      assert_tree_holds (callees, below);
    }
}

static char *
describe_outline (const TksTree *tree, gboolean is_inverted, const TksIdMap *folds)
{
  g_autoptr (TksOutline) outline = tks_outline_new (tree, is_inverted, folds);
  GString *text = g_string_new (NULL);

  for (gsize row = 0; row < outline->rows.len; row++)
    g_string_append_printf (text, "%u:%s=%u ", outline->table->branches.at[row].depth,
                            tks_table_get (outline->table, row, 0).text,
                            (guint) (tks_table_get (outline->table, row, 1).amount / 1000000));
  return g_string_free (text, FALSE);
}

static void
test_outlines (void)
{
  g_autoptr (TksRun) run = tks_test_run_new ("a;x a;x a;x a a b;c;x");
  g_autoptr (TksTree) tree = tks_time_tree_new (run, &TKS_QUERY_INIT);
  g_auto (TksIdMap) folds = { 0 };
  g_autofree char *at_first = describe_outline (tree, FALSE, &folds);

  tks_outline_reveal (tree, tree->n_nodes - 1, &folds);
  tks_id_map_set (&folds, tks_outline_key_of_leaf (tks_test_frame (run, "x")), TKS_FOLD_ALL_OPEN);

  g_autofree char *revealed = describe_outline (tree, FALSE, &folds);
  g_autofree char *inverted = describe_outline (tree, TRUE, &folds);
  g_assert_cmpstr (at_first, ==, "0:MAIN=6 1:a=5 2:x=3 1:b=1 ");
  g_assert_cmpstr (revealed, ==, "0:MAIN=6 1:a=5 2:x=3 1:b=1 2:c=1 3:x=1 ");
  g_assert_cmpstr (inverted, ==, "0:x=4 1:a=3 1:c=1 2:b=1 0:a=2 ");
}

static void
test_time_order_layout (void)
{
  /* The capabilities take turns: the first has a, a, b at 1, 3 and 5 ms, and the other only c. */
  g_autoptr (TksRun) run = tks_test_run_new ("a c a;x c b c");
  TksQuery query = { .range = TKS_WHOLE_RUN, .in_time_order = TRUE };
  g_autoptr (TksTree) tree = tks_time_tree_new (run, &query);
  g_autoptr (GString) text = g_string_new (NULL);
  TksFlameBoxes boxes = { 0 };

  tks_sequence_layout (&boxes, tree,
                       &(TksFlameViewport){ { 0, 6e6, 0, 600 }, 10, 0, FALSE, 0, 100 });
  for (int row = 0; row < 5; row++)
    for (int x = 50; x < 600; x += 100)
      {
        const TksFlameBox *box = tks_flame_hit (&boxes, x, row * 10);
        const TksFrame *frame = box != NULL ? tks_tree_get_frame (tree, box->node) : NULL;
        g_string_append_printf (text, "%c%s",
                                frame == NULL ? '.' : frame->name[strlen (frame->name) - 1],
                                x == 550 ? " " : "");
      }
  g_assert_cmpstr (text->str, ==, "000000 .aaaab ...xx. 111111 ..cccc ");
  tks_column_clear (&boxes);
}

static void
assert_leaf_can_be_shown (TksTree *tree, guint32 leaf)
{
  g_autoptr (TksCanvas) canvas = tks_canvas_new_offscreen (tks_theme_new (FALSE, FALSE));
  TksFlameScene scene;

  tks_flame_scene_init (&scene);
  tks_flame_scene_set_tree (&scene, tree, NULL);
  tks_flame_scene_layout (&scene, canvas, 800, 600);
  tks_flame_scene_reveal (&scene, leaf);
  tks_flame_scene_layout (&scene, canvas, 800, 600);
  g_assert_nonnull (tks_flame_scene_find_box (&scene, leaf));
  g_assert_cmpuint (scene.boxes.len, <, 100);
  tks_flame_scene_clear (&scene);
}

static void
test_a_very_deep_stack (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (TksIdMap) folds = { 0 };

  for (int i = 1; i < DEEP; i++)
    g_string_append (text, i % 2 ? "odd;" : "even;");

  g_autoptr (TksRun) run = tks_test_run_new (g_string_append (text, "leaf odd odd")->str);
  g_autoptr (TksTree) tree = tks_time_tree_new (run, &TKS_QUERY_INIT);
  g_autoptr (TksTree) ordered = tks_time_tree_new (
      run, &(TksQuery){ .range = TKS_WHOLE_RUN, .in_time_order = TRUE });
  guint32 leaf = tks_test_frame (run, "leaf");
  g_autoptr (TksTree) callers = tks_callers_tree_new (tree, leaf);
  g_autoptr (TksTree) callees = tks_callees_tree_new (tree, tks_test_frame (run, "odd"));

  assert_leaf_can_be_shown (tree, DEEP);
  assert_leaf_can_be_shown (ordered, tks_tree_find_heaviest (ordered, leaf, NULL));
  assert_leaf_can_be_shown (callers, DEEP - 1);
  assert_leaf_can_be_shown (callees, DEEP - 1);

  guint64 key = tks_outline_reveal (tree, DEEP, &folds);
  tks_id_map_set (&folds, tks_outline_key_of_leaf (leaf), TKS_FOLD_ALL_OPEN);
  g_autoptr (TksOutline) top_down = tks_outline_new (tree, FALSE, &folds);
  g_autoptr (TksOutline) inverted = tks_outline_new (tree, TRUE, &folds);
  g_assert_cmpuint (tks_outline_find (top_down, key), ==, DEEP);
  g_assert_cmpuint (inverted->rows.len, ==, DEEP + 1);
}

static void
test_stepping_through_matches (void)
{
  g_autoptr (TksRun) run = tks_test_run_new ("go;go go other;Go other");
  g_autoptr (TksTree) tree = tks_time_tree_new (run, &TKS_QUERY_INIT);
  g_autoptr (GRegex) pattern = tks_pattern_new (".go", FALSE, NULL);
  g_autoptr (TksMatches) matches = tks_matches_new (tree, pattern);

  g_assert_cmpuint (matches->weight, ==, 3);
  g_assert_cmpuint (tks_matches_step (matches, TKS_NONE, TRUE), ==, 1);
  g_assert_cmpuint (tks_matches_step (matches, 1, TRUE), ==, 4);
  g_assert_cmpuint (tks_matches_step (matches, 4, TRUE), ==, 1);
  g_assert_cmpuint (tks_matches_step (matches, TKS_NONE, FALSE), ==, 4);
}

static void
test_locations (void)
{
  static const char *const cases[][2] = {
    { "A.hs:12:5", "A.hs 12 5 12 5" },
    { "C:\\x\\A.hs:12:1-30", "C:\\x\\A.hs 12 1 12 30" },
    { "a b.hs:(12,1)-(14,9)", "a b.hs 12 1 14 9" },
    { "A.hs", "A.hs 0 0 0 0" },
    { "<entire-module>", " 0 0 0 0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TksLocation found = tks_location_parse (cases[i][0]);
      g_autofree char *text = g_strdup_printf ("%.*s %u %u %u %u", (int) found.file_length,
                                               cases[i][0], found.line, found.column,
                                               found.end_line, found.end_column);
      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_line_costs (void)
{
  g_autoptr (TksRun) run = tks_test_run_new ("f;g f;g;h f h");
  const char *const places[][2] = { { "f", "A.hs:2:1-9" },
                                    { "g", "A.hs:2:12" },
                                    { "h", "B.hs:3:1" } };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    run->cost_centres->frames.at[tks_test_frame (run, places[i][0])].location = places[i][1];
  tks_profile_finish (run->cost_centres, run->strings, NULL, NULL);

  g_autoptr (TksTree) tree = tks_time_tree_new (run, &TKS_QUERY_INIT);
  g_autofree TksCost *costs = tks_line_costs_new (tree, "A.hs", 3);
  g_assert_cmpuint (costs[2].total, ==, 3);
  g_assert_cmpuint (costs[2].self, ==, 2);
  g_assert_cmpuint (costs[3].total, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int kind = 0; kind < TKS_TRANSFORM_LANE; kind++)
    {
      g_autofree char *path = g_strconcat ("/transform/",
                                           tks_enum_get_nick (TKS_TYPE_TRANSFORM_KIND, kind), NULL);
      g_test_add_data_func (path, GINT_TO_POINTER (kind), test_transform);
    }
  g_test_add_func ("/views/sandwich", test_sandwich);
  g_test_add_func ("/views/outlines", test_outlines);
  g_test_add_func ("/views/time-order", test_time_order_layout);
  g_test_add_func ("/views/very-deep-stack", test_a_very_deep_stack);
  g_test_add_func ("/search/stepping", test_stepping_through_matches);
  g_test_add_func ("/source/locations", test_locations);
  g_test_add_func ("/source/line-costs", test_line_costs);
  return g_test_run ();
}
