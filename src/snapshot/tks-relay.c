#include "snapshot/tks-relay.h"

#include "snapshot/tks-entry.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* Without our name in it, so that "pkill -9 thunkscope" spares it. */
#define RELAY_NAME "ghc-debug-relay"
#define BUFFER_BYTES ((gsize) 256 * 1024)
#define LENGTH_BYTES 4

enum
{
  PROGRAM_FD = 3,
  CLIENT_FD,
};

/* Signals that are sent to our terminal or process group must not reach it. */
static void
detach (gpointer unused)
{
  setsid ();
  signal (SIGHUP, SIG_IGN);
  signal (SIGINT, SIG_IGN);
  signal (SIGTERM, SIG_IGN);
}

GSocket *
tks_relay_start (GSocket *program, GError **error)
{
  const char *argv[] = { "/proc/self/exe", RELAY_NAME, NULL };
  int pair[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      return NULL;
    }

  g_autoptr (GSocket) ours = g_socket_new_from_fd (pair[0], error);
  gboolean has_started =
      ours != NULL
      && g_spawn_async_with_pipes_and_fds (
          NULL, argv, NULL,
          G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
          detach, NULL, -1, -1, -1, (int[]){ g_socket_get_fd (program), pair[1] },
          (int[]){ PROGRAM_FD, CLIENT_FD }, 2, NULL, NULL, NULL, NULL, error);

  close (pair[1]);
  return has_started ? g_steal_pointer (&ours) : NULL;
}

static gboolean
send_all (int fd, const guint8 *bytes, gsize length)
{
  return TEMP_FAILURE_RETRY (send (fd, bytes, length, MSG_NOSIGNAL)) == (gssize) length;
}

static gboolean
receive_all (int fd, guint8 *bytes, gsize length)
{
  return TEMP_FAILURE_RETRY (recv (fd, bytes, length, MSG_WAITALL)) == (gssize) length;
}

/* The stub writes a reply in pieces, and over TCP each waits until the one before is acknowledged.
 * The kernel puts that off for 40 ms, unless it is told otherwise before every read. */
static gboolean
receive_more (TksByteColumn *reply)
{
  setsockopt (PROGRAM_FD, IPPROTO_TCP, TCP_QUICKACK, &(int){ TRUE }, sizeof (int));
  tks_column_reserve (reply, reply->len + BUFFER_BYTES);

  gssize n_read = TEMP_FAILURE_RETRY (recv (PROGRAM_FD, reply->at + reply->len, BUFFER_BYTES, 0));
  reply->len += (gsize) MAX (n_read, 0);
  return n_read > 0;
}

/* Returns FALSE if the program has gone, or is not ghc-debug. The client may have gone. */
static gboolean
pass_reply (TksByteColumn *reply)
{
  gsize next_frame = 0; /* Where it starts, counted from the start of @reply. */
  guint16 status = TKS_STATUS_MORE;

  for (reply->len = 0; status == TKS_STATUS_MORE || reply->len < next_frame;)
    {
      if (status == TKS_STATUS_MORE && reply->len >= next_frame + TKS_FRAME_HEADER_BYTES)
        {
          status = tks_read_u16 (reply->at + next_frame + LENGTH_BYTES);
          if (!tks_status_is_known (status))
            break;
          next_frame += TKS_FRAME_HEADER_BYTES + tks_read_u32 (reply->at + next_frame);
        }
      else if (reply->len >= BUFFER_BYTES && reply->len <= next_frame)
        {
          send_all (CLIENT_FD, reply->at, reply->len);
          next_frame -= reply->len;
          reply->len = 0;
        }
      else if (!receive_more (reply))
        return FALSE;
    }
  send_all (CLIENT_FD, reply->at, reply->len);
  return tks_status_is_known (status);
}

/* Half a request would abort the program too, so it is passed on only when it is whole. */
static gboolean
receive_request (TksByteColumn *request)
{
  tks_column_reserve (request, BUFFER_BYTES);
  if (!receive_all (CLIENT_FD, request->at, LENGTH_BYTES))
    return FALSE;
  request->len = LENGTH_BYTES + (gsize) tks_read_u32 (request->at);
  return request->len <= BUFFER_BYTES
         && receive_all (CLIENT_FD, request->at + LENGTH_BYTES, request->len - LENGTH_BYTES);
}

static void
relay (void)
{
  g_auto (TksByteColumn) request = { 0 };
  g_auto (TksByteColumn) reply = { 0 };
  gboolean is_paused = FALSE;

  while (receive_request (&request))
    {
      TksAsk ask = (TksAsk) tks_read_u32 (request.at + LENGTH_BYTES);

      if (!send_all (PROGRAM_FD, request.at, request.len) || !pass_reply (&reply))
        return;
      is_paused = ask == TKS_ASK_PAUSE || (is_paused && ask != TKS_ASK_RESUME);
    }
  request.len = 0;
  tks_put_request (&request, (TksRequest){ TKS_ASK_RESUME });
  if (is_paused && send_all (PROGRAM_FD, request.at, request.len))
    pass_reply (&reply);
}

void
tks_relay_take_over (char **argv)
{
  if (g_strcmp0 (argv[0], RELAY_NAME) != 0)
    return;
  prctl (PR_SET_NAME, RELAY_NAME);

  /* GLib's sockets do not block. Keeping alive ends the wait for a machine that has gone. */
  fcntl (PROGRAM_FD, F_SETFL, 0);
  setsockopt (PROGRAM_FD, SOL_SOCKET, SO_KEEPALIVE, &(int){ TRUE }, sizeof (int));
  relay ();
  exit (EXIT_SUCCESS);
}
