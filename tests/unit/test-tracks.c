#include "analysis/events/tks-event-list.h"
#include "chart/timeline/tks-timeline.h"
#include "import/tks-loader.h"

#include <sys/resource.h>

#define N_STRETCHES 1000
#define N_STATES 3

static guint64
random_length (GRand *random)
{
  return (guint64) g_rand_int_range (random, 0, 4) << g_rand_int_range (random, 0, 50);
}

/* Adds them in pieces of random size, and some of those pieces too late. Now and then it moves what
 * there is to @shelf, unless that is NULL. */
static TksTrack
pack_in_pieces (const TksStretch *stretches, GRand *random, TksScratch *shelf)
{
  TksTrack track = { N_STATES };
  TksTrackList list = { (TksTrack *[]){ &track }, 1 };
  TksTrack piece = { N_STATES };
  TksTrack late = { N_STATES };
  gboolean has_strays = g_rand_boolean (random);

  for (gsize i = 0; i < N_STRETCHES; i++)
    {
      tks_track_insert (has_strays && g_rand_int_range (random, 0, 300) == 0
                                && stretches[i].end_ns > stretches[i].start_ns
                            ? &late
                            : &piece,
                        &stretches[i]);
      if (g_rand_int_range (random, 0, 90) == 0)
        tks_track_splice (&track, &piece);
      if (shelf != NULL && g_rand_int_range (random, 0, 300) == 0)
        tks_tracks_shelve_now (&list, shelf);
    }
  tks_track_splice (&track, &piece);
  tks_track_splice (&track, &late);
  tks_track_settle (&track);
  tks_track_clear (&piece);
  tks_track_clear (&late);
  return track;
}

static void
check_range (const TksTrack *track, const TksStretch *stretches, TksSpan range)
{
  guint64 expected[TKS_MAX_STATES] = { 0 };
  guint64 totals[TKS_MAX_STATES];
  const TksStretch *before = NULL;
  TksStretch found;

  for (gsize i = 0; i < N_STRETCHES; i++)
    {
      TksSpan part = tks_span_clamp ((TksSpan){ stretches[i].start_ns, stretches[i].end_ns },
                                     range);

      expected[stretches[i].state] += part.end_ns - part.start_ns;
      before = stretches[i].start_ns < range.end_ns ? &stretches[i] : before;
    }
  tks_track_measure (track, range, totals);
  g_assert_cmpmem (totals, sizeof totals, expected, sizeof expected);
  g_assert_cmpint (tks_track_find (track, range.end_ns, FALSE, &found), ==, before != NULL);
  if (before != NULL)
    g_assert_true (found.subject == before->subject && found.detail == before->detail);
}

static void
test_totals_equal_brute_force (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree TksStretch *stretches = g_new (TksStretch, N_STRETCHES);
      guint64 time_ns = 0;

      for (gsize i = 0; i < N_STRETCHES; i++)
        {
          guint64 start_ns = time_ns + 1 + random_length (random);

          time_ns = start_ns + random_length (random);
          stretches[i] = (TksStretch){ start_ns, time_ns,
                                       g_rand_int (random) >> g_rand_int_range (random, 0, 32),
                                       (guint8) g_rand_int_range (random, 0, N_STATES),
                                       (guint8) g_rand_int_range (random, 0, 32) };
        }

      TksScratch *shelf = tks_scratch_new ();
      TksTrack track = pack_in_pieces (stretches, random, seed % 2 ? shelf : NULL);
      for (int i = 0; i < 100; i++)
        {
          guint64 a = stretches[g_rand_int_range (random, 0, N_STRETCHES)].start_ns
                      + random_length (random);
          guint64 b = stretches[g_rand_int_range (random, 0, N_STRETCHES)].end_ns;

          check_range (&track, stretches, (TksSpan){ MIN (a, b), MAX (a, b) });
        }
      tks_track_clear (&track);
      tks_scratch_unref (shelf);
    }
}

/* Threads take turns on one capability, each for a length that tells it apart. The numbers are
 * huge, so that few stretches fill many bytes. */
static void
test_long_histories_are_shelved (void)
{
  enum
  {
    N_THREADS = 100,
    N_TURNS = 32000
  };
  const guint64 step_ns = (guint64) 1 << 42;
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksTrack *runs = &tks_runtime_ensure_cap (&run->runtime, 0)->threads.runs;

  for (guint64 i = 0; i < (guint64) N_THREADS * N_TURNS; i++)
    {
      guint32 thread = (guint32) (i % N_THREADS);

      tks_track_append (runs, &(TksStretch){ i * step_ns, i * step_ns + step_ns / 2 + thread,
                                             thread, .detail = 7 });
    }
  run->last_ns = runs->end_ns;
  run->runtime.shelf = tks_scratch_new ();
  tks_tracks_shelve_now (&(TksTrackList){ &runs, 1 }, run->runtime.shelf);

  TksThreadHistories histories = tks_thread_histories_new (run);
  guint64 turn_ns = N_THREADS * step_ns;
  TksThreadTimes times = tks_thread_histories_measure (&histories,
                                                       (TksSpan){ 7 * turn_ns, 21507 * turn_ns });

  g_assert_cmpuint (runs->n_shelved, >, 0);
  g_assert_cmpuint (times.threads.len, ==, N_THREADS);
  for (guint32 thread = 0; thread < N_THREADS; thread++)
    {
      const guint64 *totals = times.threads.at[thread].totals;

      g_assert_cmpuint (histories.by_id.at[thread].track.n_shelved, >, 0);
      g_assert_cmpuint (totals[TKS_THREAD_RUNNING], ==, 21500 * (step_ns / 2 + thread));
      g_assert_cmpuint (totals[TKS_THREAD_RUNNING] + totals[TKS_THREAD_ON_MVAR], ==,
                        21500 * turn_ns);
    }
  tks_column_clear (&times.threads);
  tks_thread_histories_clear (&histories);
}

static void
test_a_refused_track_stays_in_memory (void)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, 0);
      g_test_trap_assert_passed ();
      return;
    }

  TksScratch *shelf = tks_scratch_new ();
  TksTrack track = { 1 };
  guint64 totals[TKS_MAX_STATES];

  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5000, 5000 }));
  for (guint64 i = 1; i <= 5000; i++)
    {
      tks_track_append (&track, &(TksStretch){ 10 * i, 10 * i + 3 });
      if (i % 1000 == 0)
        tks_tracks_shelve_now (&(TksTrackList){ (TksTrack *[]){ &track }, 1 }, shelf);
    }
  tks_track_measure (&track, (TksSpan){ 105, 40105 }, totals);
  g_assert_cmpuint (track.extents.len, ==, 1);
  g_assert_cmpuint (totals[0], ==, 12000);
  tks_track_clear (&track);
  tks_scratch_unref (shelf);
}

/* Whatever event comes last in a pixel, it shows that the capability ran a quarter of the time. */
static void
test_a_pixel_shows_true_shares (void)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  g_autoptr (TksCanvas) canvas = tks_canvas_new_offscreen (tks_theme_new (FALSE, FALSE));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 100, 20);
  TksRect area = { 0, 0, 100, 20 };

  for (guint64 i = 0; i < 100000; i++)
    tks_track_append (&tks_runtime_ensure_cap (&run->runtime, 0)->threads.runs,
                      &(TksStretch){ 4 * i + 3, 4 * i + 4, 1 });

  g_autoptr (TksSchedule) schedule = tks_schedule_new (run, TRUE);
  TksScale scale = tks_scale_for_span ((TksSpan){ 0, 400000 }, &area);
  canvas->cr = cairo_create (surface);
  tks_state_row_paint ((TksRow){ TKS_ROW_CAP }, schedule, canvas, &scale, area);
  cairo_destroy (canvas->cr);
  cairo_surface_flush (surface);

  const guint32 *pixels = (const guint32 *) (gpointer) cairo_image_surface_get_data (surface);
  for (int i = 0; i < 100 * 20; i++)
    g_assert_cmpint (pixels[i] != 0, ==, i / 100 >= 15);
  cairo_surface_destroy (surface);
}

static void
check_list (TksRun *run, TksSpan range, TksEventFilter *filter)
{
  g_autoptr (TksEventList) list = tks_event_list_new (run, range, filter, NULL, NULL);
  g_autoptr (TksEventReader) reader = tks_event_reader_new (&run->events, range.start_ns,
                                                            range.end_ns);
  TksEventStyle style = { 0 };
  guint64 previous_ns = 0;
  guint64 row = 0;
  TksEvent event;

  while (tks_event_reader_next (reader, &event, &style.types, NULL))
    {
      if (!tks_event_filter_passes (filter, &event, &style))
        continue;
      if (row % 97 == 0)
        {
          g_autoptr (TksTable) table = tks_event_list_read (list, row, 150, NULL);
          guint64 found;

          g_assert_cmpuint (tks_table_count_rows (table), ==,
                            MIN (150, tks_event_list_count (list) - row));
          g_assert_cmpuint (tks_table_get (table, 0, TKS_EVENT_COLUMN_NS).amount, ==,
                            event.time_ns);
          g_assert_true (tks_event_list_find (list, event.time_ns, &found, NULL));
          g_assert_true (found == row || previous_ns == event.time_ns);
        }
      previous_ns = event.time_ns;
      row++;
    }
  g_assert_cmpuint (row, >, 100);
  g_assert_cmpuint (tks_event_list_count (list), ==, row);
}

static void
test_any_row_is_found_again (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "fixtures", "crawler-n2.eventlog", NULL));
  g_autoptr (TksRun) run = tks_load_file (file, &(TksLoadOptions){ .keeps = TKS_KEEP_EVENTS }, NULL,
                                          NULL);
  g_auto (TksEventFilter) filter = { 0 };

  check_list (run, TKS_WHOLE_RUN, &filter);
  check_list (run, (TksSpan){ run->last_ns / 3, run->last_ns / 2 }, &filter);
  filter.kinds = g_strsplit ("USER_*", ",", -1);
  check_list (run, TKS_WHOLE_RUN, &filter);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tracks/totals", test_totals_equal_brute_force);
  g_test_add_func ("/tracks/shelved-histories", test_long_histories_are_shelved);
  g_test_add_func ("/tracks/refused", test_a_refused_track_stays_in_memory);
  g_test_add_func ("/tracks/true-shares", test_a_pixel_shows_true_shares);
  g_test_add_func ("/events/any-row", test_any_row_is_found_again);
  return g_test_run ();
}
