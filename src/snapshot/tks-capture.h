/* Takes a snapshot of a running program through its ghc-debug socket.
 *
 * However it ends, the program is told to resume before it does. */
#pragma once

#include "base/tks-output.h"

#define TKS_DEFAULT_PATIENCE_S 30

typedef struct
{
  gboolean forks;   /* A copy of the program is paused, while the program runs on. */
  guint patience_s; /* For which the program may say nothing. */
} TksCaptureOptions;

typedef struct
{
  guint64 n_closures;
  guint64 n_bytes;
  guint64 n_missing;
  guint64 paused_ns;
  const char *warning; /* Translated and static, or NULL. */
} TksCaptureOutcome;

/* Takes over @output, and writes the snapshot to it once the program runs again. Cancelling, or a
 * signal such as that of Ctrl+C, completes only after the program has been resumed. */
void tks_capture_async (GSocketConnectable *address, TksCaptureOptions options, TksOutput *output,
                        GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);
gboolean tks_capture_finish (GAsyncResult *result, TksCaptureOutcome *outcome, GError **error);

/* Whether a signal asked the process to end meanwhile. */
gboolean tks_capture_was_signalled (GAsyncResult *result);
