#include "snapshot/tks-debuggee.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Room is made for what has come, and not for what a frame announces. */
#define MAX_READ_BYTES ((gsize) 1 << 20)

struct _TksDebuggee
{
  GSocket *socket; /* To the relay. */
  guint patience_s;
  guint n_unanswered;

  /* The frame that is coming in. */
  guint8 header[TKS_FRAME_HEADER_BYTES];
  gsize n_header_bytes;
  gsize n_payload_left;
  gint64 deadline; /* For the next sign of progress. */
};

static void
explain_unreachable (const char *path, GError *error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *cause = error->message;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    error->message = g_strdup_printf (
        _ ("Nothing listens on %s. The program that made it has probably ended."), name);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    error->message = g_strdup_printf (
        _ ("There is no socket %s. A program makes one if its main is wrapped in ghc-debug’s withGhcDebug."),
        name);
  else
    /* Translators: a socket's path, and the reason. */
    error->message = g_strdup_printf (_ ("Could not reach %s: %s."), name, cause);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  GStatBuf left = { 0 };
  GStatBuf right = { 0 };

  g_stat (*(char *const *) a, &left);
  g_stat (*(char *const *) b, &right);
  return TKS_COMPARE (right.st_mtime, left.st_mtime);
}

/* A Flatpak has a data folder of its own, and the program is outside it. */
static char *
dup_host_data_folder (void)
{
  if (!tks_is_in_flatpak ())
    return g_strdup (g_get_user_data_dir ());
  if (g_getenv ("HOST_XDG_DATA_HOME") != NULL)
    return g_strdup (g_getenv ("HOST_XDG_DATA_HOME"));
  return g_build_filename (g_get_home_dir (), ".local", "share", NULL);
}

GStrv
tks_debuggee_list_sockets (void)
{
  g_autofree char *data = dup_host_data_folder ();
  g_autofree char *path = g_build_filename (data, "ghc-debug", "debuggee", "sockets", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  GPtrArray *paths = g_ptr_array_new ();

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (paths, g_build_filename (path, name, NULL));
  g_ptr_array_sort (paths, compare_ages);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

TksDebuggee *
tks_debuggee_connect (GSocketConnectable *address, guint patience_s, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GSocketConnection) connection = tks_socket_connect (address, patience_s, cancellable,
                                                                 &cause);

  if (connection != NULL)
    {
      GSocket *socket = tks_relay_start (g_socket_connection_get_socket (connection), error);
      return socket != NULL ? g_memdup2 (&(TksDebuggee){ socket, patience_s }, sizeof (TksDebuggee))
                            : NULL;
    }
  if (G_IS_UNIX_SOCKET_ADDRESS (address) && !g_cancellable_is_cancelled (cancellable))
    explain_unreachable (g_unix_socket_address_get_path (G_UNIX_SOCKET_ADDRESS (address)), cause);
  tks_socket_explain_sandbox (address, &cause);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

void
tks_debuggee_free (TksDebuggee *self)
{
  g_object_unref (self->socket);
  g_free (self);
}

void
tks_debuggee_set_patience (TksDebuggee *self, guint seconds)
{
  self->patience_s = seconds;
}

static gboolean
fail_as_closed (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED,
                       _ ("The program closed the connection. It may have ended"));
  return FALSE;
}

gboolean
tks_debuggee_send (TksDebuggee *self, TksRequest request, GError **error)
{
  g_auto (TksByteColumn) bytes = { 0 };

  tks_put_request (&bytes, request);
  self->n_unanswered++;
  return g_socket_send (self->socket, (const char *) bytes.at, bytes.len, NULL, NULL) >= 0
         || fail_as_closed (error);
}

static void
renew_deadline (TksDebuggee *self)
{
  self->deadline = g_get_monotonic_time () + (gint64) self->patience_s * G_USEC_PER_SEC;
}

/* Returns 0 on failure. */
static gsize
read_some (TksDebuggee *self, guint8 *buffer, gsize capacity, GCancellable *cancellable,
           GError **error)
{
  gint64 time_left = self->deadline - g_get_monotonic_time ();

  if (time_left <= 0
      || !g_socket_condition_timed_wait (self->socket, G_IO_IN, time_left, cancellable, NULL))
    {
      if (!g_cancellable_set_error_if_cancelled (cancellable, error))
        g_set_error (
            error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
            ngettext (
                "The program did not answer within %u second. It may be serving another ghc-debug client, or running code that cannot be paused",
                "The program did not answer within %u seconds. It may be serving another ghc-debug client, or running code that cannot be paused",
                self->patience_s),
            self->patience_s);
      return 0;
    }

  gssize n_read = g_socket_receive (self->socket, (char *) buffer, capacity, NULL, NULL);
  if (n_read <= 0)
    fail_as_closed (error);
  return (gsize) MAX (n_read, 0);
}

static gboolean
read_frame (TksDebuggee *self, TksByteColumn *payload, TksStatus *status, GCancellable *cancellable,
            GError **error)
{
  while (self->n_header_bytes < TKS_FRAME_HEADER_BYTES)
    {
      gsize n_read = read_some (self, self->header + self->n_header_bytes,
                                TKS_FRAME_HEADER_BYTES - self->n_header_bytes, cancellable, error);
      if (n_read == 0)
        return FALSE;
      self->n_header_bytes += n_read;
      self->n_payload_left = tks_read_u32 (self->header);
    }

  guint16 code = tks_read_u16 (self->header + 4);
  if (!tks_status_is_known (code))
    return tks_fail (error, TKS_ERROR_FOREIGN, "%s",
                     _ ("What answers on this socket is not ghc-debug"));
  while (self->n_payload_left > 0)
    {
      gsize capacity = MIN (self->n_payload_left, MAX_READ_BYTES);

      tks_column_reserve (payload, payload->len + capacity);
      gsize n_read = read_some (self, payload->at + payload->len, capacity, cancellable, error);
      if (n_read == 0)
        return FALSE;
      payload->len += n_read;
      self->n_payload_left -= n_read;
      renew_deadline (self);
    }
  self->n_header_bytes = 0;
  *status = (TksStatus) code;
  return TRUE;
}

gboolean
tks_debuggee_receive (TksDebuggee *self, TksByteColumn *payload, TksStatus *status,
                      GCancellable *cancellable, GError **error)
{
  gsize start = payload->len;

  renew_deadline (self);
  while (self->n_unanswered > 0)
    {
      if (!read_frame (self, payload, status, cancellable, error))
        return FALSE;
      if (self->n_unanswered > 1)
        payload->len = start;
      self->n_unanswered -= *status != TKS_STATUS_MORE;
    }
  return TRUE;
}
