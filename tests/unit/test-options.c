/* Options are written as flags and read back, and a sample's weight counts. */
#include "analysis/time/tks-time-tree.h"
#include "support/tks-test-runs.h"
#include "view/tks-view.h"

static void
assert_round_trip (GType type, const char *line)
{
  g_auto (GStrv) flags = g_strsplit (line, "|", -1);
  g_autoptr (GObject) options = g_object_new (type, NULL);

  g_assert_true (tks_options_read (options, (const char *const *) flags, NULL));

  g_autoptr (GObject) copy = tks_options_copy (options);
  g_auto (GStrv) written = tks_options_write (copy);
  g_assert_cmpstrv (written, flags);
}

static void
test_round_trip (void)
{
  assert_round_trip (TKS_TYPE_HEAP_OPTIONS, "");
  assert_round_trip (
      TKS_TYPE_HEAP_OPTIONS,
      "--group-by=module|--module=Main|--module=Data.*|--bands=0|--sort=growth|--reverse|--isolate=a=b #2|--at=15ns|--search=λ x");
  assert_round_trip (
      TKS_TYPE_COMPARE_OPTIONS,
      "--relative|--per-thread|--merge=Main.==|--thread=4|--focus-subtree=main;run|--drop=f|--focus=g|--view=sandwich");
  assert_round_trip (TKS_TYPE_EVENT_OPTIONS, "--kind=GC_*|--capability=1|--capability=2");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "--sort=size", "--sort takes one of self, total, name, not “size”" },
    { "--thread=x", "--thread takes a whole number, not “x”" },
    { "--colour", "There is no option “colour”" },
  };
  g_autoptr (GObject) options = g_object_new (TKS_TYPE_TREE_OPTIONS, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (tks_options_read (options, (const char *[]){ cases[i][0], NULL }, &error));
      g_assert_cmpstr (error->message, ==, cases[i][1]);
    }
}

static void
test_weights (void)
{
  g_autoptr (TksRun) run = tks_test_run_new ("main;f main;g main;f");
  TksQuery query = TKS_QUERY_INIT;

  for (guint64 weight = 1; weight <= 100; weight *= 10)
    tks_column_append (&run->cost_centres->weights, weight);

  for (query.lanes = TKS_LANES_MERGED; query.lanes <= TKS_LANES_CAPABILITY; query.lanes++)
    {
      g_autoptr (TksTree) tree = tks_time_tree_new (run, &query);
      guint32 f = tks_tree_find_heaviest (tree, tks_test_frame (run, "f"), NULL);

      g_assert_cmpuint (tks_tree_get_total (tree), ==, 111);
      g_assert_cmpuint (tree->nodes[f].self, ==, 101);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/options/round-trip", test_round_trip);
  g_test_add_func ("/options/refusals", test_refusals);
  g_test_add_func ("/profile/weights", test_weights);
  return g_test_run ();
}
