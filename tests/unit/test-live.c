/* A log that arrives in pieces gives the figures of the same log loaded whole. */
#include "import/live/tks-live.h"
#include "support/tks-growing-log.h"
#include "support/tks-run-dump.h"
#include "support/tks-test-logs.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define SEED 20261225
#define PATIENCE_US (60 * G_TIME_SPAN_SECOND)

static const char *const logs[] = { "ledger-leaky-hc", "ledger-leaky-hb", "crawler-n2", "hi-9.10.2",
                                    "minml-time-json" };

/* Previews share their columns with the run that grows, so each is checked again at the end. */
static void
test_previews (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_auto (TksTestLog) whole = tks_test_log_read (name);
  g_auto (TksTestLog) log = tks_test_log_split (&whole, whole.events.len, 30, random);
  g_autoptr (TksRun) expected = tks_test_load (log.bytes.at, log.bytes.len);
  g_autoptr (GPtrArray) previews = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) dumps = g_ptr_array_new_with_free_func (g_free);
  TksGrowingLog growing;

  tks_growing_log_init (&growing, log.bytes.at, log.bytes.len);
  while (tks_growing_log_extend (&growing,
                                 g_rand_int_range (random, 2, 3 + (int) whole.events.len / 300)))
    {
      TksRun *preview = tks_growing_log_preview (
          &growing, growing.splitter.offset < log.bytes.len ? g_rand_int (random) % 10000000 : 0);

      g_ptr_array_add (previews, preview);
      g_ptr_array_add (dumps, tks_run_dump (preview));
    }
  tks_growing_log_clear (&growing);

  g_assert_cmpuint (previews->len, >, 10);
  tks_assert_same_run (previews->pdata[previews->len - 1], expected);
  for (guint i = 0; i < previews->len; i++)
    {
      g_autofree char *dump = tks_run_dump (previews->pdata[i]);
      g_assert_true (g_str_equal (dump, dumps->pdata[i]));
    }
}

typedef struct
{
  char *folder;
  char *path;
  GRand *random;
  TksTestLog log; /* In small blocks. */
  TksLive *live;
  TksLiveStatus status;
} Fixture;

static void
set_up (Fixture *self, gconstpointer unused)
{
  g_auto (TksTestLog) whole = tks_test_log_read ("crawler-n2");

  self->folder = g_dir_make_tmp (NULL, NULL);
  self->path = g_build_filename (self->folder, "log", NULL);
  self->random = g_rand_new_with_seed (SEED);
  self->log = tks_test_log_split (&whole, whole.events.len, 100, self->random);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  tks_live_abandon (self->live);
  tks_live_status_clear (&self->status);
  tks_test_log_clear (&self->log);
  g_rand_free (self->random);
  g_unlink (self->path);
  g_rmdir (self->folder);
  g_free (self->path);
  g_free (self->folder);
}

/* Polls until the stream is in @state, with a run of at least @n_events. */
static void
await (Fixture *self, TksLiveState state, guint64 n_events)
{
  gint64 deadline_us = g_get_monotonic_time () + PATIENCE_US;

  do
    {
      TksLiveStatus status = tks_live_poll (self->live);

      if (status.run == NULL)
        status.run = g_steal_pointer (&self->status.run);
      tks_live_status_clear (&self->status);
      self->status = status;
      g_assert_cmpint (g_get_monotonic_time (), <, deadline_us);
      g_usleep (2000);
    }
  while (self->status.state != state
         || (self->status.run != NULL ? self->status.run->n_events : 0) < n_events);
}

static void
trickle (Fixture *self, int fd, gsize start, gsize end)
{
  while (start < end)
    {
      gsize length = (gsize) g_rand_int_range (self->random, 1, 3000);

      length = MIN (length, end - start);
      g_assert_true (tks_write_all (fd, self->log.bytes.at + start, length));
      start += length;
      g_usleep (100);
    }
}

/* The index of the first event of the first block past the middle. */
static gsize
find_middle (const TksTestLog *log)
{
  gsize i = log->events.len / 2;

  while (log->events.at[i].start == log->events.at[i - 1].start + log->events.at[i - 1].length)
    i++;
  return i;
}

/* Half of it is shown while the rest has yet to be written. */
static void
check_growth (Fixture *self, int fd)
{
  g_autoptr (TksRun) expected = tks_test_load (self->log.bytes.at, self->log.bytes.len);
  gsize middle = find_middle (&self->log);
  gsize half = self->log.events.at[middle].start - TKS_MARKER_BYTES;

  trickle (self, fd, 0, half);
  await (self, TKS_LIVE_OPEN, middle);
  g_assert_cmpuint (self->status.run->n_events, ==, middle);
  g_assert_cmpuint (self->status.run->problems.len, ==, 0);
  trickle (self, fd, half, self->log.bytes.len);
  close (fd);
  await (self, TKS_LIVE_ENDED, 0);
  tks_assert_same_run (self->status.run, expected);
}

static void
test_file (Fixture *self, gconstpointer unused)
{
  self->live = tks_live_follow (self->path);
  await (self, TKS_LIVE_CONNECTING, 0);
  check_growth (self, g_open (self->path, O_WRONLY | O_CREAT, 0600));
  g_assert_false (tks_live_is_fleeting (self->live));
}

static void
test_fifo (Fixture *self, gconstpointer unused)
{
  g_assert_no_errno (mkfifo (self->path, 0600));
  self->live = tks_live_follow (self->path);
  check_growth (self, g_open (self->path, O_WRONLY, 0));
  g_assert_true (tks_live_is_fleeting (self->live));
}

static void
test_truncation (Fixture *self, gconstpointer unused)
{
  int fd = g_open (self->path, O_WRONLY | O_CREAT, 0600);
  gsize length = self->log.bytes.len / 3;
  g_autoptr (TksRun) expected = tks_test_load (self->log.bytes.at, length);

  trickle (self, fd, 0, length);
  self->live = tks_live_follow (self->path);
  await (self, TKS_LIVE_OPEN, 1);
  g_assert_no_errno (ftruncate (fd, 10));
  close (fd);
  await (self, TKS_LIVE_RESTARTED, 0);
  tks_assert_same_run (self->status.run, expected);
}

/* The writer would block for ever on a pipe that nobody drains. */
static void
test_stopping_stalls_nobody (Fixture *self, gconstpointer unused)
{
  int ends[2];

  g_assert_no_errno (pipe (ends));
  self->live = tks_live_read (ends[0]);
  trickle (self, ends[1], 0, self->log.bytes.len / 2);
  await (self, TKS_LIVE_OPEN, 1);
  tks_live_stop (self->live);
  await (self, TKS_LIVE_ENDED, 1);
  for (int i = 0; i < 100; i++)
    g_assert_true (tks_write_all (ends[1], self->log.bytes.at, self->log.bytes.len));
  close (ends[1]);
}

static void
test_foreign_stream (Fixture *self, gconstpointer unused)
{
  g_autofree char *text = g_strnfill (500, 'x');

  g_assert_true (g_file_set_contents (self->path, text, -1, NULL));
  self->live = tks_live_follow (self->path);
  await (self, TKS_LIVE_FAILED, 0);
  g_assert_nonnull (strstr (self->status.message, "header of an eventlog"));
}

/* The client starts first, as it may. */
static GSocket *
start_server (Fixture *self)
{
  g_autofree char *name = g_strconcat ("unix:", self->path, NULL);
  g_autoptr (GSocketConnectable) address = tks_socket_parse_address (name, NULL);
  GSocket *server = g_socket_new (G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, NULL);

  self->live = tks_live_connect (name, NULL);
  await (self, TKS_LIVE_CONNECTING, 0);
  g_assert_true (g_socket_bind (server, G_SOCKET_ADDRESS (address), FALSE, NULL));
  g_assert_true (g_socket_listen (server, NULL));
  return server;
}

static int
accept_client (GSocket *server)
{
  g_assert_true (g_socket_condition_timed_wait (server, G_IO_IN, PATIENCE_US, NULL, NULL));
  return accept (g_socket_get_fd (server), NULL, NULL);
}

/* A header and one block, which holds a marker at @time_ns. */
static void
send_marker (Fixture *self, int fd, guint64 time_ns)
{
  guint64 time = GUINT64_TO_BE (time_ns);
  guint8 block[] = "\0\x12\0\0\0\0\0\0\0\0\0\0\0\x25--------\0\0"
                   "\0\x3a--------\0\1m";

  memcpy (block + 14, &time, 8);
  memcpy (block + 26, &time, 8);
  trickle (self, fd, 0, self->log.header_length);
  g_assert_true (tks_write_all (fd, block, sizeof block - 1));
}

static void
test_reconnection (Fixture *self, gconstpointer unused)
{
  g_autoptr (GSocket) server = start_server (self);
  gsize middle = find_middle (&self->log);
  int fd = accept_client (server);

  /* The connection drops inside an event. */
  trickle (self, fd, 0, self->log.events.at[middle + 1].start + 3);
  close (fd);
  fd = accept_client (server);
  send_marker (self, fd, 3600000000000);
  await (self, TKS_LIVE_OPEN, middle + 2);
  tks_live_stop (self->live);
  await (self, TKS_LIVE_ENDED, 0);
  close (fd);
  g_assert_cmpuint (self->status.run->n_events, ==, middle + 2);
  g_assert_cmpuint (tks_column_last (&self->status.run->markers)->time_ns, ==, 3600000000000);
}

static void
test_another_process (Fixture *self, gconstpointer unused)
{
  g_autoptr (GSocket) server = start_server (self);
  g_autoptr (TksRun) expected = tks_test_load (self->log.bytes.at, self->log.bytes.len);
  int fd = accept_client (server);

  trickle (self, fd, 0, self->log.bytes.len);
  close (fd);
  fd = accept_client (server);
  send_marker (self, fd, 1000);
  await (self, TKS_LIVE_RESTARTED, 0);
  close (fd);
  tks_assert_same_run (self->status.run, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *path = g_strconcat ("/live/previews/", logs[i], NULL);
      g_test_add_data_func (path, logs[i], test_previews);
    }
  g_test_add ("/live/file", Fixture, NULL, set_up, test_file, tear_down);
  g_test_add ("/live/fifo", Fixture, NULL, set_up, test_fifo, tear_down);
  g_test_add ("/live/truncation", Fixture, NULL, set_up, test_truncation, tear_down);
  g_test_add ("/live/stopping", Fixture, NULL, set_up, test_stopping_stalls_nobody, tear_down);
  g_test_add ("/live/foreign", Fixture, NULL, set_up, test_foreign_stream, tear_down);
  g_test_add ("/live/reconnection", Fixture, NULL, set_up, test_reconnection, tear_down);
  g_test_add ("/live/another-process", Fixture, NULL, set_up, test_another_process, tear_down);
  return g_test_run ();
}
