#include "snapshot/tks-debuggee.h"

#include "base/tks-error.h"
#include "config.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define FRAME_HEADER_BYTES ((gsize) 6)
#define MAX_PATH_BYTES 107

/* Room is made for what has come, and not for what a frame announces. */
#define MAX_READ_BYTES ((gsize) 1 << 20)

struct _TksDebuggee
{
  GSocketConnection *connection;
  guint patience_s;
  guint n_unanswered;

  /* The frame that is coming in. */
  guint8 header[FRAME_HEADER_BYTES];
  gsize n_header_bytes;
  gsize n_payload_left;
  gint64 deadline; /* For the next sign of progress. */
};

static gboolean
is_in_flatpak (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

GSocketConnectable *
tks_debuggee_parse_address (const char *text, GError **error)
{
  const char *rest = strchr (text, ':') != NULL ? strchr (text, ':') + 1 : "";

  /* GLib would cut a longer path short, and connect to whatever is there. */
  if (g_str_has_prefix (text, "unix:") && strlen (rest) > MAX_PATH_BYTES)
    {
      tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                _ ("The socket’s path is too long. Give a relative one, or that of a link to it"));
      return NULL;
    }
  if (g_str_has_prefix (text, "unix:") && *rest != '\0')
    return G_SOCKET_CONNECTABLE (g_unix_socket_address_new (rest));

  g_autoptr (GSocketConnectable) host = g_str_has_prefix (text, "tcp:")
                                            ? g_network_address_parse (rest, 0, NULL)
                                            : NULL;
  if (host != NULL && g_network_address_get_port (G_NETWORK_ADDRESS (host)) != 0)
    return g_steal_pointer (&host);
  tks_fail (error, TKS_ERROR_ARGUMENT,
            _ ("A socket is given as unix:PATH or tcp:HOST:PORT, not as “%s”"), text);
  return NULL;
}

char *
tks_debuggee_explain_unreachable (const char *path, const GError *cause, gboolean is_sandboxed)
{
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);
  gboolean is_plain = g_regex_match_simple ("^[A-Za-z0-9_./+-]+$", folder, G_REGEX_DOLLAR_ENDONLY,
                                            0);
  g_autofree char *word = is_plain ? g_strdup (folder) : g_shell_quote (folder);
  g_autofree char *name = g_filename_display_name (path);
  GString *text = g_string_new (NULL);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    g_string_printf (
        text, _ ("Nothing listens on %s. The program that made it has probably ended."), name);
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_string_printf (
        text,
        _ ("There is no socket %s. A program makes one if its main is wrapped in ghc-debug’s withGhcDebug."),
        name);
  else
    /* Translators: a socket's path, and the reason. */
    g_string_printf (text, _ ("Could not reach %s: %s."), name, cause->message);
  if (is_sandboxed)
    g_string_append_printf (
        text, " %s\nflatpak override --user --filesystem=%s " TKS_APP_ID,
        _ ("The Flatpak sandbox may be hiding it. Run this, then start Thunkscope again:"), word);
  return g_string_free (text, FALSE);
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
  if (!is_in_flatpak ())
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
  g_autoptr (GSocketClient) client = g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE,
                                                   "timeout", patience_s, NULL);
  g_autoptr (GError) cause = NULL;
  GSocketConnection *connection = g_socket_client_connect (client, address, cancellable, &cause);

  if (connection != NULL)
    return g_memdup2 (&(TksDebuggee){ connection, patience_s }, sizeof (TksDebuggee));
  if (G_IS_UNIX_SOCKET_ADDRESS (address) && !g_cancellable_is_cancelled (cancellable))
    {
      char *message = tks_debuggee_explain_unreachable (
          g_unix_socket_address_get_path (G_UNIX_SOCKET_ADDRESS (address)), cause,
          is_in_flatpak ());

      g_free (cause->message);
      cause->message = message;
    }
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

void
tks_debuggee_free (TksDebuggee *self)
{
  g_object_unref (self->connection);
  g_free (self);
}

void
tks_debuggee_set_patience (TksDebuggee *self, guint seconds)
{
  self->patience_s = seconds;
}

/* Half a request would abort the program, so sending cannot be cancelled. */
gboolean
tks_debuggee_send (TksDebuggee *self, TksRequest request, GError **error)
{
  g_auto (TksByteColumn) bytes = { 0 };

  tks_put_request (&bytes, request);
  self->n_unanswered++;
  return g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (self->connection)),
                                    bytes.at, bytes.len, NULL, NULL, error);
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
  GSocket *socket = g_socket_connection_get_socket (self->connection);
  gint64 time_left = self->deadline - g_get_monotonic_time ();

  if (time_left <= 0
      || !g_socket_condition_timed_wait (socket, G_IO_IN, time_left, cancellable, NULL))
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

  gssize n_read = g_socket_receive (socket, (char *) buffer, capacity, NULL, NULL);
  if (n_read <= 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED,
                         _ ("The program closed the connection. It may have ended"));
  return (gsize) MAX (n_read, 0);
}

static gboolean
read_frame (TksDebuggee *self, TksByteColumn *payload, TksStatus *status, GCancellable *cancellable,
            GError **error)
{
  while (self->n_header_bytes < FRAME_HEADER_BYTES)
    {
      gsize n_read = read_some (self, self->header + self->n_header_bytes,
                                FRAME_HEADER_BYTES - self->n_header_bytes, cancellable, error);
      if (n_read == 0)
        return FALSE;
      self->n_header_bytes += n_read;
      self->n_payload_left = tks_read_u32 (self->header);
    }

  guint16 code = tks_read_u16 (self->header + 4);
  if (code > TKS_STATUS_MORE && code >> 8 != TKS_STATUS_UNAVAILABLE >> 8)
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
