#include "snapshot/tks-capture.h"

#include "base/tks-error.h"
#include "snapshot/tks-cost-centres.h"
#include "snapshot/tks-debuggee.h"
#include "snapshot/tks-reply.h"
#include "snapshot/tks-snapshot-writer.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#define RESUME_PATIENCE_S 3

/* From ghc-debug 0.6 on. */
#define LATEST_VERSION_BYTES 10

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP };

typedef struct
{
  GSocketConnectable *address;
  guint patience_s;
  TksOutput *output;
  GCancellable *cancellable;
  guint signal_sources[G_N_ELEMENTS (ending_signals)];
  gboolean was_signalled;

  TksDebuggee *debuggee;
  GError *failure; /* The first. Nothing but a resume is sent after it. */
  gboolean may_be_paused;

  TksCaptureOutcome outcome;
} Capture;

static gboolean
exchange (Capture *self, TksRequest request, TksByteColumn *payload, TksStatus *status)
{
  return self->failure == NULL
         && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->failure)
         && tks_debuggee_send (self->debuggee, request, &self->failure)
         && tks_debuggee_receive (self->debuggee, payload, status, self->cancellable,
                                  &self->failure);
}

/* A stub does not answer a request that is newer than itself. Releases 0.3 and 0.4 give the same
 * version, and only the later knows of SRTs. */
static gboolean
stub_knows (const TksImage *image, TksAsk ask)
{
  return ask < TKS_ASK_SRT
         || (image->version.n_bytes == LATEST_VERSION_BYTES
             && (ask == TKS_ASK_SRT || image->version.profiling_mode != 0));
}

static void
fetch (gpointer user_data, TksImage *image, TksRequest request)
{
  Capture *self = user_data;
  g_auto (TksByteColumn) bytes = { 0 };
  TksEntry entry = { request };
  TksStatus status;

  tks_put_request (&bytes, request);
  gsize start = bytes.len;
  if (!stub_knows (image, request.ask) || !exchange (self, request, &bytes, &status))
    return;
  if (status == TKS_STATUS_NOT_PAUSED)
    {
      tks_fail (&self->failure, TKS_ERROR_CHANGED, "%s", _ ("The program did not stay paused"));
      return;
    }
  if (status == TKS_STATUS_DONE)
    {
      tks_reply_to_file_form (request.ask, &bytes, start);

      TksCursor cursor = tks_cursor_over (bytes.at, bytes.len);
      if (!tks_entry_parse (&cursor, &entry) || tks_cursor_remaining (&cursor) > 0)
        {
          tks_fail (&self->failure, TKS_ERROR_FOREIGN,
                    _ ("The answer to request %u is not one that ghc-debug 0.1 to 0.7 gives"),
                    request.ask);
          return;
        }
      g_ptr_array_add (image->buffers, g_steal_pointer (&bytes.at));
    }
  tks_image_add (image, &entry);
}

static void
require (Capture *self, TksImage *image, TksAsk ask)
{
  if (tks_image_ask (image, (TksRequest){ ask }).data == NULL && self->failure == NULL)
    tks_fail (&self->failure, TKS_ERROR_NO_DATA, _ ("The program refused request %u"), ask);
}

static void
pause_program (Capture *self)
{
  g_auto (TksByteColumn) unused = { 0 };
  TksStatus status;

  self->may_be_paused = self->failure == NULL;
  if (!exchange (self, (TksRequest){ TKS_ASK_PAUSE }, &unused, &status))
    return;
  if (status == TKS_STATUS_ALREADY_PAUSED)
    self->outcome.warning = _ ("The program was paused already. It has been resumed");
  else if (status != TKS_STATUS_DONE)
    tks_fail (&self->failure, TKS_ERROR_NO_DATA, "%s", _ ("The program refused to pause"));
}

static gboolean
send_resume (Capture *self, TksStatus *status, GError **error)
{
  g_auto (TksByteColumn) unused = { 0 };

  tks_debuggee_set_patience (self->debuggee, MIN (self->patience_s, RESUME_PATIENCE_S));
  return tks_debuggee_send (self->debuggee, (TksRequest){ TKS_ASK_RESUME }, error)
         && tks_debuggee_receive (self->debuggee, &unused, status, NULL, error);
}

/* A connection can be lost while the program lives, as through a tunnel. That does not resume it,
 * but it takes the word of its next client. */
static void
resume_program (Capture *self)
{
  g_autoptr (GError) error = NULL;
  TksStatus status = TKS_STATUS_DONE;

  if (!send_resume (self, &status, &error)
      && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    {
      g_clear_error (&error);
      tks_debuggee_free (self->debuggee);
      self->debuggee = tks_debuggee_connect (self->address, RESUME_PATIENCE_S, NULL, &error);
      if (self->debuggee != NULL)
        send_resume (self, &status, &error);
    }
  if (self->debuggee != NULL && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    self->outcome.warning = _ (
        "The program has yet to answer. As soon as it does, it will be resumed");
  else if (error != NULL)
    self->outcome.warning = _ (
        "The program did not confirm that it runs again. If it is still paused, taking another snapshot resumes it");
  else if (status == TKS_STATUS_CANNOT_RESUME)
    self->outcome.warning = _ ("The program has paused itself, and ghc-debug cannot resume it");
}

static TksGraph *
read_heap (Capture *self)
{
  TksImage *image = tks_image_new ();

  image->fetch = fetch;
  image->fetch_data = self;
  require (self, image, TKS_ASK_VERSION);

  gint64 start_us = g_get_monotonic_time ();
  pause_program (self);
  require (self, image, TKS_ASK_ALL_BLOCKS);
  require (self, image, TKS_ASK_ROOTS);

  TksGraph *graph = tks_graph_new (image, self->cancellable);
  if (image->is_profiled && self->failure == NULL)
    tks_graph_visit_cost_centres (graph);
  image->fetch = NULL;
  if (self->may_be_paused)
    resume_program (self);
  self->outcome.paused_ns = (guint64) (g_get_monotonic_time () - start_us) * 1000;
  return graph;
}

static void
capture_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Capture *self = task_data;

  self->debuggee = tks_debuggee_connect (self->address, self->patience_s, cancellable,
                                         &self->failure);
  g_autoptr (TksGraph) graph = self->debuggee != NULL ? read_heap (self) : NULL;
  g_clear_pointer (&self->debuggee, tks_debuggee_free);

  if (graph != NULL && self->failure == NULL
      && !g_cancellable_set_error_if_cancelled (cancellable, &self->failure)
      && tks_snapshot_write (graph, self->output, &self->failure))
    {
      self->outcome.n_closures = graph->n_closures;
      self->outcome.n_bytes = graph->n_bytes;
      self->outcome.n_missing = graph->n_missing + graph->n_malformed;
    }
  g_clear_pointer (&self->output, tks_output_free);
  g_task_return_boolean (task, TRUE);
}

static gboolean
on_signal (gpointer user_data)
{
  Capture *self = user_data;

  self->was_signalled = TRUE;
  g_cancellable_cancel (self->cancellable);
  return G_SOURCE_CONTINUE;
}

static void
free_capture (gpointer data)
{
  Capture *self = data;

  g_object_unref (self->address);
  g_object_unref (self->cancellable);
  g_clear_error (&self->failure);
  g_free (self);
}

void
tks_capture_async (GSocketConnectable *address, guint patience_s, TksOutput *output,
                   GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Capture *self = g_new (Capture, 1);

  *self = (Capture){ g_object_ref (address), patience_s, output,
                     cancellable != NULL ? g_object_ref (cancellable) : g_cancellable_new () };
  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    self->signal_sources[i] = g_unix_signal_add (ending_signals[i], on_signal, self);

  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, callback, user_data);
  g_task_set_task_data (task, self, free_capture);
  g_task_run_in_thread (task, capture_in_thread);
}

gboolean
tks_capture_finish (GAsyncResult *result, TksCaptureOutcome *outcome, GError **error)
{
  Capture *self = g_task_get_task_data (G_TASK (result));

  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    g_clear_handle_id (&self->signal_sources[i], g_source_remove);
  *outcome = self->outcome;
  if (self->failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->failure));
  return FALSE;
}

gboolean
tks_capture_was_signalled (GAsyncResult *result)
{
  return ((const Capture *) g_task_get_task_data (G_TASK (result)))->was_signalled;
}
