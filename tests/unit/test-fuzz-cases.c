/* Replays the inputs with which the fuzzers found faults, and one from the corpus of each. The name
 * of each begins with its target. */
#include "support/tks-exercise.h"

/* Enough to reach every export, with and without a selection. */
#define N_TURNS 132

static void
test_case (gconstpointer name)
{
  g_autofree char *target = g_strndup (name, strcspn (name, "-"));
  g_autofree char *data = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fuzz", "cases", name, NULL), &data, &length, NULL));
  /* The others are damaged, but hold enough to be opened. */
  gboolean is_refused = g_str_equal (name, "snapshot-huge-zstd-window");
  for (guint turn = 0; turn < (is_refused ? 1 : N_TURNS); turn++)
    g_assert_cmpint (tks_exercise_input (target, (const guint8 *) data, length, turn), ==,
                     !is_refused);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fuzz", "cases", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint n_cases = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL; n_cases++)
    {
      g_autofree char *test_path = g_strconcat ("/fuzz-cases/", name, NULL);
      g_test_add_data_func_full (test_path, g_strdup (name), test_case, g_free);
    }
  g_assert_cmpuint (n_cases, >=, 5);
  return g_test_run ();
}
