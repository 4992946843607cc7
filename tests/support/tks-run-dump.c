#include "support/tks-run-dump.h"

#define add_numbers(sum, ...)                                          \
  g_checksum_update (sum, (const guchar *) (guint64[]){ __VA_ARGS__ }, \
                     sizeof ((guint64[]){ __VA_ARGS__ }))

/* For columns whose items have neither pointers nor padding. */
#define add_column(sum, column) add_bytes (sum, (column).at, (column).len * sizeof *(column).at)

static void
add_bytes (GChecksum *sum, gconstpointer data, gsize length)
{
  add_numbers (sum, length);
  if (length > 0)
    g_checksum_update (sum, data, (gssize) length);
}

static void
add_text (GChecksum *sum, const char *text)
{
  add_bytes (sum, text, text != NULL ? strlen (text) + 1 : 0);
}

static void
add_profile (GChecksum *sum, const TksProfile *profile)
{
  add_numbers (sum, profile->interval_ns);
  add_column (sum, profile->stacks.nodes);
  add_column (sum, profile->samples);
  for (gsize i = 0; i < profile->frames.len; i++)
    {
      add_text (sum, profile->frames.at[i].module);
      add_text (sum, profile->frames.at[i].name);
      add_text (sum, profile->frames.at[i].location);
    }
}

static void
add_heap (GChecksum *sum, const TksHeap *heap)
{
  add_numbers (sum, heap->breakdown, heap->period_ns);
  add_column (sum, heap->censuses);
  add_column (sum, heap->entry_buckets);
  add_column (sum, heap->entry_bytes);
  for (gsize i = 0; i < heap->buckets.len; i++)
    add_text (sum, heap->buckets.at[i].name);
}

static void
add_runtime (GChecksum *sum, const TksRuntime *runtime)
{
  add_column (sum, runtime->live);
  add_column (sum, runtime->heap_size);
  add_column (sum, runtime->blocks_size);
  add_column (sum, runtime->peak_size);
  for (gsize i = 0; i < runtime->collections.len; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];
      add_numbers (sum, collection->start_ns, collection->end_ns, collection->copied_bytes,
                   collection->generation);
    }
  for (gsize i = 0; i < runtime->caps.len; i++)
    {
      add_column (sum, runtime->caps.at[i].threads.runs.bytes);
      add_column (sum, runtime->caps.at[i].gc.bytes);
      add_column (sum, runtime->caps.at[i].threads.wakeups.bytes);
      add_column (sum, runtime->caps.at[i].allocated);
      add_column (sum, runtime->caps.at[i].sparks);
    }
}

char *
tks_run_dump (const TksRun *run)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  add_numbers (sum, run->n_events, run->n_unknown_events, run->first_ns, run->last_ns);
  add_text (sum, run->program.name);
  add_text (sum, run->program.ghc_version);
  add_profile (sum, run->cost_centres);
  add_profile (sum, &run->profiles[TKS_PROFILE_STACKS]);
  add_heap (sum, &run->heap);
  add_runtime (sum, &run->runtime);
  for (gsize i = 0; i < run->markers.len; i++)
    {
      add_numbers (sum, run->markers.at[i].time_ns);
      add_text (sum, run->markers.at[i].text);
    }
  for (gsize i = 0; i < run->problems.len; i++)
    {
      add_numbers (sum, run->problems.at[i].offset, run->problems.at[i].bytes_lost);
      add_text (sum, run->problems.at[i].text);
    }
  return g_strdup (g_checksum_get_string (sum));
}
