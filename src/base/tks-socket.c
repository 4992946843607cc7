#include "base/tks-socket.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>

/* GLib would cut a longer path short, and connect to whatever is there. */
#define MAX_PATH_BYTES 107

GSocketConnectable *
tks_socket_parse_address (const char *text, GError **error)
{
  const char *rest = strchr (text, ':') != NULL ? strchr (text, ':') + 1 : "";
  g_autoptr (GSocketConnectable) host = g_str_has_prefix (text, "tcp:") && *rest != ':'
                                            ? g_network_address_parse (rest, 0, NULL)
                                            : NULL;
  gboolean has_path = g_str_has_prefix (text, "unix:") && *rest != '\0';

  if (host != NULL && g_network_address_get_port (G_NETWORK_ADDRESS (host)) != 0)
    return g_steal_pointer (&host);
  if (has_path && strlen (rest) <= MAX_PATH_BYTES)
    return G_SOCKET_CONNECTABLE (g_unix_socket_address_new (rest));
  if (has_path)
    tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
              _ ("The socket’s path is too long. In unix:PATH, give that of a link to it"));
  else
    tks_fail (error, TKS_ERROR_ARGUMENT,
              _ ("A socket is given as unix:PATH or tcp:HOST:PORT, not as “%s”"), text);
  return NULL;
}

GSocketConnection *
tks_socket_connect (GSocketConnectable *address, guint timeout_s, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (GSocketClient) client = g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE,
                                                   "timeout", timeout_s, NULL);
  return g_socket_client_connect (client, address, cancellable, error);
}

void
tks_socket_explain_sandbox (GSocketConnectable *address, GError **error)
{
  if (G_IS_UNIX_SOCKET_ADDRESS (address))
    tks_sandbox_explain_path (
        error, g_unix_socket_address_get_path (G_UNIX_SOCKET_ADDRESS (address)), FALSE);
  else
    tks_sandbox_explain (error, "--share=network");
}
