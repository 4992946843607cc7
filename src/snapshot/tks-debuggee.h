/* A connection to the ghc-debug stub of a running program. Its calls block, and it may be freed
 * at any moment: see tks-relay.h. */
#pragma once

#include "base/tks-socket.h"
#include "snapshot/tks-entry.h"
#include "snapshot/tks-relay.h"

typedef struct _TksDebuggee TksDebuggee;

/* The paths of the sockets in the stub's own folder, the newest first. Some may be stale. */
GStrv tks_debuggee_list_sockets (void);

TksDebuggee *tks_debuggee_connect (GSocketConnectable *address, guint patience_s,
                                   GCancellable *cancellable, GError **error);
void tks_debuggee_free (TksDebuggee *self);

/* The time for which the program may say nothing before a call fails. */
void tks_debuggee_set_patience (TksDebuggee *self, guint seconds);

gboolean tks_debuggee_send (TksDebuggee *self, TksRequest request, GError **error);

/* Appends the reply to the latest request to @payload, having skipped what is left of earlier ones,
 * so a call that was cancelled or timed out does not put the conversation out of step. */
gboolean tks_debuggee_receive (TksDebuggee *self, TksByteColumn *payload, TksStatus *status,
                               GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksDebuggee, tks_debuggee_free)
