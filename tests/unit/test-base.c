#include "analysis/shapes/tks-cell.h"
#include "base/tks-error.h"
#include "base/tks-id-map.h"
#include "base/tks-ranking.h"
#include "base/tks-strings.h"
#include "base/tks-units.h"
#include "import/eventlog/tks-stack-hash.h"
#include "import/tks-loader.h"
#include "model/tks-track.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void
assert_text (char *found, const char *expected)
{
  g_assert_cmpstr (found, ==, expected);
  g_free (found);
}

static void
test_formats (void)
{
  assert_text (tks_format_count (999), "999");
  assert_text (tks_format_count (1234567), "1,234,567");
  assert_text (tks_format_bytes (1023), "1023 B");
  assert_text (tks_format_bytes (1536), "1.50 KiB");
  assert_text (tks_format_bytes (1024 * 1024 - 1), "1.00 MiB");
  assert_text (tks_format_duration (999999), "1.00 ms");
  assert_text (tks_format_duration (12.34e9), "12.3 s");
  assert_text (tks_format_duration (3725e9), "1 h 02 min");
  assert_text (tks_format_growth (-2048), "−2.00 KiB/s");
  assert_text (tks_format_instant (1234567890, 1e4), "1.23457 s");
}

static void
test_parsing_times (void)
{
  static const struct
  {
    const char *text;
    guint64 ns;
  } times[] = { { "1.5s", 1500000000 },
                { "200ms", 200000000 },
                { ".5us", 500 },
                { "7ns", 7 },
                { "2", 2000000000 },
                { "1.5 min", 90000000000 },
                { "86400.000000001s", 86400000000001 } };
  static const char *const mistakes[] = {
    "", "s", "-1s", "1.5x", "1e3s", "1,5s", "99999999999999999999s"
  };
  guint64 ns;

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      g_assert_true (tks_parse_time (times[i].text, &ns, NULL));
      g_assert_cmpuint (ns, ==, times[i].ns);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    g_assert_false (tks_parse_time (mistakes[i], &ns, NULL));
}

static void
test_printable (void)
{
  assert_text (tks_printable ("λ\x1b[0m\n\xff\xc2\x9b"), "λ\\x1b[0m\\n\xef\xbf\xbd\\x9b");
}

static void
test_id_map (void)
{
  g_auto (TksIdMap) map = { 0 };

  g_assert_cmpuint (tks_id_map_lookup (&map, 0), ==, TKS_NONE);
  for (guint32 i = 0; i < 10000; i++)
    tks_id_map_set (&map, (guint64) i << 40, i);
  for (guint32 i = 0; i < 10000; i++)
    {
      g_assert_cmpuint (tks_id_map_lookup (&map, (guint64) i << 40), ==, i);
      g_assert_cmpuint (tks_id_map_lookup (&map, ((guint64) i << 40) + 1), ==, TKS_NONE);
    }
  for (guint64 i = 0; i < 1000; i += 3)
    tks_id_map_remove (&map, i << 40);
  for (guint64 i = 0; i < 1000; i++)
    g_assert_cmpuint (tks_id_map_lookup (&map, i << 40), ==, i % 3 == 0 ? TKS_NONE : i);
}

/* A rerun truncates the log while it is open. */
static void
test_events_of_an_overwritten_file (void)
{
  g_autoptr (GFile) fixture = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "fixtures", "crawler-n2.eventlog", NULL));
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) copy = g_file_new_tmp (NULL, &stream, NULL);
  g_autoptr (GError) error = NULL;
  const TksEventTypes *types;
  TksEvent event;

  g_assert_true (g_file_copy (fixture, copy,
                              G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL,
                              NULL, NULL));
  g_autoptr (TksRun) run = tks_load_file (copy, &(TksLoadOptions){ .keeps = TKS_KEEP_EVENTS }, NULL,
                                          NULL);
  g_assert_cmpint (truncate (g_file_peek_path (copy), 0), ==, 0);
  g_assert_cmpint (truncate (g_file_peek_path (copy), 1000000), ==, 0);

  g_autoptr (TksEventReader) reader = tks_event_reader_new (&run->events, 0, G_MAXUINT64);
  g_assert_false (tks_event_reader_next (reader, &event, &types, &error));
  g_assert_error (error, TKS_ERROR, TKS_ERROR_CHANGED);
  g_file_delete (copy, NULL, NULL);
}

/* Stacks of few small ids, as in real logs, differ in one id, in two, or in their depth alone. Each
 * ends where its memory does. */
static void
test_stack_hash (void)
{
  void (*hashes[]) (TksHashedStack *, guint) = { tks_hash_stacks, tks_hash_stacks_portably };

  for (gsize way = 0; way < G_N_ELEMENTS (hashes); way++)
    {
      g_auto (TksIdMap) seen = { 0 };
      gsize n_stacks = 0;

      for (guint32 depth = 0; depth <= TKS_MAX_STACK_DEPTH; depth += depth < 60 ? 1 : 65)
        for (guint32 i = 0; i < MAX (depth * depth, 1); i++, n_stacks++)
          {
            g_autofree guint8 *ids = g_malloc0 (4UL * depth + 1);
            g_autofree guint8 *copy = memset (g_malloc (4UL * depth + 200), 0xff,
                                              4UL * depth + 200);
            TksHashedStack stacks[] = { { ids + 1, depth }, { copy, depth } };

            if (i > 0)
              {
                ids[4UL * (i / depth + 1)] += 1;
                ids[4UL * (i % depth + 1)] += 2;
              }
            memcpy (copy, ids + 1, 4UL * depth);
            hashes[way](stacks, G_N_ELEMENTS (stacks));
            g_assert_cmpuint (stacks[0].hash, ==, stacks[1].hash);
            tks_id_map_set (&seen, stacks[0].hash, 0);
          }
      g_assert_cmpuint (seen.n_ids, ==, n_stacks);
    }
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer unused)
{
  return TKS_COMPARE (tks_item_time (a, 0, 0), tks_item_time (b, 0, 0));
}

/* From no order at all to long runs that overlap, as blocks do. GLib's sort is stable too. */
static void
test_sorting (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 200; trial++)
    {
      TKS_COLUMN (TksSpan) ours = { 0 };
      TksRanking ranking = { 0 };
      guint64 time_ns = (guint64) 1 << (20 + trial % 40);

      for (int i = g_rand_int_range (random, 0, 3000); i > 0; i--)
        {
          time_ns += g_rand_int (random) % 3;
          time_ns -= g_rand_int_range (random, 0, 1 + trial) == 0
                         ? g_rand_int (random) % (1 + 300 / (1 + (guint) trial % 7))
                         : 0;
          tks_column_append (&ours, (TksSpan){ time_ns, ours.len });
          tks_column_append (&ranking.amounts, time_ns);
        }

      g_autofree TksSpan *theirs = g_memdup2 (ours.at, ours.len * sizeof *theirs);
      g_qsort_with_data (theirs, (int) ours.len, sizeof *theirs, compare_times, NULL);
      tks_column_sort_by_time (&ours);
      g_assert_cmpmem (ours.at, ours.len * sizeof *theirs, theirs, ours.len * sizeof *theirs);
      for (gsize rank = 0; rank < ours.len; rank++)
        g_assert_cmpuint (tks_ranking_get (&ranking, rank), ==, theirs[rank].start_ns);
      tks_column_clear (&ours);
      tks_ranking_clear (&ranking);
    }
}

static void
test_instants_of_a_column (void)
{
  TksMagnitudes all = { 25e6, 12.5e9 };
  g_autofree char *early = tks_cell_format_among (TKS_AMOUNT (25000000), TKS_CELL_INSTANT, all);
  g_autofree char *late = tks_cell_format_among (TKS_AMOUNT (12500000000), TKS_CELL_INSTANT, all);

  g_assert_cmpstr (early, ==, "0.025 s");
  g_assert_cmpstr (late, ==, "12.500 s");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/units/formats", test_formats);
  g_test_add_func ("/units/parsing-times", test_parsing_times);
  g_test_add_func ("/strings/printable", test_printable);
  g_test_add_func ("/id-map", test_id_map);
  g_test_add_func ("/base/instants-of-a-column", test_instants_of_a_column);
  g_test_add_func ("/base/sorting", test_sorting);
  g_test_add_func ("/base/stack-hash", test_stack_hash);
  g_test_add_func ("/store/overwritten-file", test_events_of_an_overwritten_file);
  return g_test_run ();
}
