/* The thread that copies a file, a pipe or a socket to the spool. */
#include "base/tks-sandbox.h"
#include "import/live/tks-live-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define BUFFER_BYTES ((gsize) 1024 * 1024)
#define FILE_POLL_MS 100
#define RETRY_MS 500

/* So much of a file is compared with what was read there, to notice that it was rewritten. */
#define WITNESS_BYTES 256

static gboolean
is_stopped (TksLive *self)
{
  return g_cancellable_is_cancelled (self->stopping);
}

/* Until @fd can be read, which may be -1; or @timeout_ms have passed; or the stream is stopped. */
static gboolean
wait_for (TksLive *self, int fd, int timeout_ms)
{
  GPollFD waits[2] = { { fd, G_IO_IN } };
  gboolean can_be_stopped = g_cancellable_make_pollfd (self->stopping, &waits[1]);

  g_poll (waits, 1 + can_be_stopped, timeout_ms);
  if (can_be_stopped)
    g_cancellable_release_fd (self->stopping);
  return waits[0].revents != 0;
}

static void
set_state (TksLive *self, TksLiveState state, const GError *error)
{
  TKS_LIVE_LOCK (self);

  if (self->outcome >= TKS_LIVE_ENDED)
    return;
  self->status.state = state;
  g_free (self->status.message);
  self->status.message = error != NULL ? g_strdup (error->message) : NULL;
}

static GError *
error_from_errno (void)
{
  int code = errno;
  return g_error_new_literal (G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
}

static void
fail_from_errno (TksLive *self)
{
  g_autoptr (GError) error = error_from_errno ();
  tks_live_end (self, TKS_LIVE_FAILED, error);
}

static void
spool (TksLive *self, const guint8 *bytes, gsize length)
{
  g_autoptr (GError) error = NULL;

  tks_store_append (self->spool, bytes, length);
  if (!tks_store_read (self->spool, 0, NULL, 0, &error))
    {
      tks_live_end (self, TKS_LIVE_FAILED, error);
      return;
    }

  TKS_LIVE_LOCK (self);
  self->status.n_bytes += length;
  self->is_complete = FALSE;
  g_cond_signal (&self->has_changed);
}

static gboolean
has_same_bytes (TksLive *self, int fd, guint64 offset, gsize length)
{
  guint8 now[WITNESS_BYTES];
  guint8 then[WITNESS_BYTES];

  return pread (fd, now, length, (off_t) offset) == (gssize) length
         && tks_store_read (self->spool, offset, then, length, NULL)
         && memcmp (now, then, length) == 0;
}

/* A rerun truncates the file or replaces it, and may have written past @offset again by now. */
static gboolean
is_rewritten (TksLive *self, int fd, guint64 offset)
{
  GStatBuf open;
  GStatBuf named;

  if (self->path != NULL && fstat (fd, &open) == 0 && g_stat (self->path, &named) == 0
      && (open.st_ino != named.st_ino || open.st_dev != named.st_dev))
    return TRUE;
  return !has_same_bytes (self, fd, offset - MIN (offset, WITNESS_BYTES),
                          MIN (offset, WITNESS_BYTES));
}

static gboolean
is_complete (TksLive *self)
{
  TKS_LIVE_LOCK (self);
  return self->is_complete;
}

/* The end of the file means to wait. Only the end marker means that it is finished. */
static void
follow_file (TksLive *self, int fd, guint8 *buffer)
{
  for (guint64 offset = 0; !is_stopped (self);)
    {
      gboolean was_complete = is_complete (self);
      gssize n_read = TEMP_FAILURE_RETRY (pread (fd, buffer, BUFFER_BYTES, (off_t) offset));

      if (n_read < 0)
        fail_from_errno (self);
      else if (is_rewritten (self, fd, offset))
        tks_live_end (self, TKS_LIVE_RESTARTED, NULL);
      else if (n_read > 0)
        spool (self, buffer, (gsize) n_read);
      else if (was_complete)
        return;
      else
        wait_for (self, -1, FILE_POLL_MS);
      offset += (gsize) MAX (n_read, 0);
    }
}

/* Until a FIFO has had a writer, it never polls as readable. Returns whether the pipe has ended. */
static gboolean
follow_pipe (TksLive *self, int fd, guint8 *buffer)
{
  fcntl (fd, F_SETPIPE_SZ, (int) BUFFER_BYTES);
  while (!is_stopped (self))
    {
      if (!wait_for (self, fd, -1))
        continue;

      gssize n_read = read (fd, buffer, BUFFER_BYTES);
      if (n_read > 0)
        spool (self, buffer, (gsize) n_read);
      else if (n_read == 0)
        return TRUE;
      else if (errno != EAGAIN && errno != EINTR)
        fail_from_errno (self);
    }
  return FALSE;
}

static int
open_when_there (TksLive *self)
{
  while (!is_stopped (self))
    {
      int fd = g_open (self->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);
      if (fd >= 0)
        return fd;

      g_autoptr (GError) error = error_from_errno ();
      tks_sandbox_explain_path (&error, self->path, TRUE);
      if (error->code != G_IO_ERROR_NOT_FOUND)
        tks_live_end (self, TKS_LIVE_FAILED, error);
      set_state (self, TKS_LIVE_CONNECTING, error);
      wait_for (self, -1, FILE_POLL_MS);
    }
  return -1;
}

static void
set_socket (TksLive *self, GSocket *socket)
{
  TKS_LIVE_LOCK (self);
  self->socket = socket;
}

static void
receive (TksLive *self, GSocketConnection *connection, guint8 *buffer)
{
  GSocket *socket = g_socket_connection_get_socket (connection);
  gssize n_read;

  set_state (self, TKS_LIVE_OPEN, NULL);
  set_socket (self, socket);
  while ((n_read = g_socket_receive (socket, (char *) buffer, BUFFER_BYTES, self->stopping, NULL))
         > 0)
    spool (self, buffer, (gsize) n_read);
  set_socket (self, NULL);

  TKS_LIVE_LOCK (self);
  if (n_read < 0 && self->outcome == TKS_LIVE_RESTARTED)
    self->spare_connection = g_object_ref (connection);
  else
    tks_column_append (&self->breaks, self->status.n_bytes);
}

/* The program may not be listening yet, or not any more. Each connection starts with a header. */
static void
follow_socket (TksLive *self, guint8 *buffer)
{
  TksLiveState waiting = self->status.n_bytes > 0 ? TKS_LIVE_RECONNECTING : TKS_LIVE_CONNECTING;
  g_autoptr (GSocketConnection) inherited = g_steal_pointer (&self->spare_connection);

  if (inherited != NULL)
    receive (self, inherited, buffer);
  g_clear_object (&inherited);

  for (; !is_stopped (self); wait_for (self, -1, RETRY_MS))
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GSocketConnection) connection = tks_socket_connect (self->address, 0,
                                                                     self->stopping, &error);

      if (connection != NULL)
        {
          receive (self, connection, buffer);
          waiting = TKS_LIVE_RECONNECTING;
        }
      else if (waiting == TKS_LIVE_CONNECTING)
        tks_socket_explain_sandbox (self->address, &error);
      set_state (self, waiting, error);
    }
}

static void
end_feed (TksLive *self)
{
  tks_live_end (self, TKS_LIVE_ENDED, NULL);

  TKS_LIVE_LOCK (self);
  self->feed_has_ended = TRUE;
  g_cond_signal (&self->has_changed);
}

gpointer
tks_live_feed (gpointer data)
{
  g_autoptr (TksLive) self = data;
  g_autofree guint8 *buffer = g_malloc (BUFFER_BYTES);
  int fd = self->path != NULL ? open_when_there (self) : self->fd;
  gboolean needs_draining = FALSE;
  GStatBuf status;

  if (self->address != NULL)
    follow_socket (self, buffer);
  else if (fd >= 0 && fstat (fd, &status) == 0)
    {
      g_mutex_lock (&self->lock);
      self->is_on_disk = S_ISREG (status.st_mode);
      g_mutex_unlock (&self->lock);
      set_state (self, TKS_LIVE_OPEN, NULL);
      if (S_ISREG (status.st_mode))
        follow_file (self, fd, buffer);
      else
        needs_draining = !follow_pipe (self, fd, buffer) && S_ISFIFO (status.st_mode);
    }
  end_feed (self);
  g_clear_pointer (&self, tks_live_unref);

  if (needs_draining)
    fcntl (fd, F_SETFL, 0);
  while (needs_draining)
    needs_draining = TEMP_FAILURE_RETRY (read (fd, buffer, BUFFER_BYTES)) > 0;
  if (fd >= 0)
    close (fd);
  return NULL;
}
