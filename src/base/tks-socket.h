/* The sockets that running programs listen on. */
#pragma once

#include <gio/gio.h>

/* Reads unix:PATH or tcp:HOST:PORT. */
GSocketConnectable *tks_socket_parse_address (const char *text, GError **error);

/* To @address alone, through no proxy. A @timeout_s of 0 is none. */
GSocketConnection *tks_socket_connect (GSocketConnectable *address, guint timeout_s,
                                       GCancellable *cancellable, GError **error);

/* Within a Flatpak, adds to a set @error how to get at @address. */
void tks_socket_explain_sandbox (GSocketConnectable *address, GError **error);
