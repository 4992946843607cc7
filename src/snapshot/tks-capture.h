/* Takes a snapshot of a running program through its ghc-debug socket.
 *
 * However it ends, the program is resumed. */
#pragma once

#include "base/tks-output.h"

#define TKS_DEFAULT_PATIENCE_S 30

typedef struct
{
  guint64 n_closures;
  guint64 n_bytes;
  guint64 n_missing;
  guint64 paused_ns;
  const char *warning; /* Translated and static, or NULL. */
} TksCaptureOutcome;

/* Takes over @output, and writes the snapshot to it once the program runs again. It fails if the
 * program says nothing for @patience_s. Cancelling, or a signal such as that of Ctrl+C, waits a
 * moment for the program to confirm that it runs. */
void tks_capture_async (GSocketConnectable *address, guint patience_s, TksOutput *output,
                        GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);
gboolean tks_capture_finish (GAsyncResult *result, TksCaptureOutcome *outcome, GError **error);

/* Whether a signal asked the process to end meanwhile. */
gboolean tks_capture_was_signalled (GAsyncResult *result);
