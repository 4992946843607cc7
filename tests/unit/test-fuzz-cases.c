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
  /* An input that is refused is refused in the same way at every turn. */
  for (guint turn = 0; turn < N_TURNS; turn++)
    if (!tks_exercise_input (target, (const guint8 *) data, length, turn))
      break;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fuzz", "cases", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *test_path = g_strconcat ("/fuzz-cases/", name, NULL);
      g_test_add_data_func_full (test_path, g_strdup (name), test_case, g_free);
    }
  return g_test_run ();
}
