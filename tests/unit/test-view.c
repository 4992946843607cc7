/* Sessions, feeds and jobs, driven by a main loop as the window drives them. */
#include "view/tks-feed.h"
#include "view/tks-job.h"
#include "view/tks-session.h"

#include <glib/gstdio.h>

#define MILLISECOND ((guint64) 1000000)

#define iterate_until(condition) \
  while (!(condition))           \
  g_main_context_iteration (NULL, TRUE)

static GFile *
open_fixture (const char *name)
{
  return g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "fixtures", name, NULL));
}

static void
count (guint *counter)
{
  ++*counter;
}

static void
assert_selection (TksSession *session, guint64 start_ms, guint64 end_ms)
{
  g_assert_cmpuint (tks_session_get_selection (session).start_ns, ==, start_ms * MILLISECOND);
  g_assert_cmpuint (tks_session_get_selection (session).end_ns, ==, end_ms * MILLISECOND);
}

static void
test_selection (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("app.eventlog");
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  g_autoptr (TksRun) shorter = tks_run_new (TKS_FORMAT_EVENTLOG);
  guint n_changes = 0;

  run->last_ns = 1000 * MILLISECOND;
  shorter->last_ns = 900 * MILLISECOND;

  g_autoptr (TksSession) session = tks_session_new (run, file, NULL);
  g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (count), &n_changes);
  for (int i = 0; i < 2; i++)
    tks_session_select (session, (TksSpan){ 200 * MILLISECOND, 600 * MILLISECOND });
  g_assert_cmpuint (n_changes, ==, 1);
  tks_session_zoom (session, 2, 0.5);
  assert_selection (session, 300, 500);
  tks_session_pan (session, 10);
  assert_selection (session, 800, 1000);
  tks_session_set_run (session, shorter);
  assert_selection (session, 800, 900);
  tks_session_select (session, (TksSpan){ 0, 5000 * MILLISECOND });
  g_assert_true (tks_span_is_whole (tks_session_get_selection (session)));
}

typedef struct
{
  int question; /* A negative one is never answered. */
  int answer;
  guint *n_cleared;
} Request;

static void
square (Request *request)
{
  while (request->question < 0 && !tks_job_is_cancelled ())
    g_usleep (100);
  request->answer = request->question * request->question;
}

static void
note_answer (GObject *owner, Request *request)
{
  g_string_append_printf (g_object_get_data (owner, "answers"), "%d ", request->answer);
}

static void
clear_request (Request *request)
{
  count (request->n_cleared);
}

static const TksJobKind square_job = { TKS_JOB_STEPS (Request, square, note_answer,
                                                      clear_request) };

static void
test_jobs (void)
{
  g_autoptr (GString) answers = g_string_new (NULL);
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);
  guint n_cleared = 0;

  g_object_set_data (owner, "answers", answers);
  for (int i = 1; i <= 5; i++)
    tks_job_submit (owner, &square_job, &(Request){ i, 0, &n_cleared });
  iterate_until (n_cleared == 5);
  g_assert_cmpstr (answers->str, ==, "1 25 ");

  tks_job_submit (owner, &square_job, &(Request){ -6, 0, &n_cleared });
  tks_job_submit (owner, &square_job, &(Request){ 7, 0, &n_cleared });
  tks_job_cancel (owner, &square_job);
  tks_job_submit (owner, &square_job, &(Request){ 8, 0, &n_cleared });
  iterate_until (n_cleared == 8);
  g_assert_cmpstr (answers->str, ==, "1 25 64 ");

  tks_job_submit (owner, &square_job, &(Request){ -9, 0, &n_cleared });
  tks_job_submit (owner, &square_job, &(Request){ 10, 0, &n_cleared });
  g_object_unref (owner);
  iterate_until (n_cleared == 10);
  g_assert_cmpstr (answers->str, ==, "1 25 64 ");
}

static void
rewrite (GFile *file, const char *fixture)
{
  g_autoptr (GFile) source = open_fixture (fixture);

  g_assert_true (g_file_copy (source, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
}

static void
test_rerun (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "app.eventlog", NULL);

  rewrite (file, "crawler-n2.eventlog");

  g_autoptr (TksFeed) feed = tks_feed_load (file, NULL);
  iterate_until (feed->state != TKS_FEED_LOADING);
  g_assert_cmpint (feed->state, ==, TKS_FEED_SETTLED);

  g_autoptr (TksRun) first = g_object_ref (feed->run);
  rewrite (file, "ledger-leaky-hc.eventlog");
  iterate_until (feed->state == TKS_FEED_FILE_CHANGED);
  g_assert_true (feed->run == first);
  tks_feed_reload (feed);
  iterate_until (feed->state != TKS_FEED_LOADING);
  g_assert_true (feed->previous == first);
  g_assert_cmpuint (feed->run->heap.censuses.len, ==, 44);

  /* A reload that fails loses neither. */
  g_assert_true (g_file_delete (file, NULL, NULL));
  tks_feed_reload (feed);
  iterate_until (feed->state != TKS_FEED_LOADING);
  g_assert_cmpint (feed->state, ==, TKS_FEED_FAILED);
  g_assert_true (feed->previous == first && feed->run != NULL);
  tks_feed_close (feed);
  g_assert_cmpint (g_rmdir (folder), ==, 0);
}

int
main (int argc, char **argv)
{

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/session/selection", test_selection);
  g_test_add_func ("/job/newest-wins-and-cancels", test_jobs);
  g_test_add_func ("/feed/rerun", test_rerun);
  return g_test_run ();
}
