#include "support/tks-test-runs.h"

#define SAMPLE_NS 1000000

static guint32
intern_frame (TksRun *run, GHashTable *frames, const char *text)
{
  const char *dot = strrchr (text, '.');
  gpointer known = g_hash_table_lookup (frames, text);

  if (known != NULL)
    return GPOINTER_TO_UINT (known);

  TksFrame frame = { dot != NULL ? tks_strings_add (run->strings, text, dot - text) : "Main",
                     tks_strings_add (run->strings, dot != NULL ? dot + 1 : text, -1), "" };
  guint32 index = tks_profile_add_frame (run->cost_centres, frame);
  g_hash_table_insert (frames, g_strdup (text), GUINT_TO_POINTER (index));
  return index;
}

TksRun *
tks_test_run_new (const char *stacks)
{
  TksRun *run = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksProfile *profile = run->cost_centres;
  g_autoptr (GHashTable) frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) samples = g_strsplit_set (stacks, " ", -1);

  profile->interval_ns = SAMPLE_NS;
  for (gsize i = 0; samples[i] != NULL; i++)
    {
      g_auto (GStrv) names = g_strsplit_set (samples[i], ";", -1);
      guint32 node = TKS_ROOT;

      for (gsize depth = 0; names[depth] != NULL; depth++)
        node = tks_stacks_child (&profile->stacks, node, intern_frame (run, frames, names[depth]));
      run->last_ns += SAMPLE_NS;
      tks_column_append (&profile->samples, (TksSample){ run->last_ns, node,
                                                         tks_profile_intern_lane (
                                                             profile, (guint32) i % 2, TKS_NONE) });
    }
  tks_profile_finish (profile, run->strings, NULL, NULL);
  return run;
}

guint32
tks_test_frame (const TksRun *run, const char *name)
{
  for (guint32 i = 0; i < run->cost_centres->frames.len; i++)
    if (g_str_equal (run->cost_centres->frames.at[i].name, name))
      return i;
  g_assert_not_reached ();
}
