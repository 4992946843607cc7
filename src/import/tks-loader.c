#include "import/tks-loader.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"
#include "import/tks-detect.h"

TksRun *
tks_load_stream (GInputStream *stream, const TksLoadOptions *options, GCancellable *cancellable,
                 GError **error)
{
  g_return_val_if_fail (G_IS_INPUT_STREAM (stream) && options != NULL, NULL);

  g_autoptr (TksSource) source = tks_source_new (stream, options->progress, cancellable);
  g_autoptr (TksRun) run = NULL;
  g_autoptr (GError) failure = NULL;
  TksImporter import = tks_detect_importer (source, &failure);

  if (import != NULL)
    run = import (source, options, &failure);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  /* When reading failed, that is the cause of whatever else seems wrong. */
  const GError *fault = tks_source_get_fault (source);
  if (g_error_matches (fault, TKS_ERROR, TKS_ERROR_TOO_BIG))
    g_clear_object (&run);
  if (run == NULL)
    g_propagate_error (error, g_error_copy (fault != NULL ? fault : failure));
  return g_steal_pointer (&run);
}

TksRun *
tks_load_file (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);

  if (stream != NULL)
    return tks_load_stream (G_INPUT_STREAM (stream), options, cancellable, error);
  tks_sandbox_explain_path (error, g_file_peek_path (file), TRUE);
  return NULL;
}

typedef struct
{
  TksLoadOptions options;
  TksLoaded loaded;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->options.progress, tks_progress_unref);
  g_free (request);
}

static void
load_in_thread (GTask *task, gpointer file, gpointer request, GCancellable *cancellable)
{
  GError *error = NULL;
  TksRun *run = tks_load_file (file, &((Request *) request)->options, cancellable, &error);

  if (run != NULL)
    g_task_return_pointer (task, run, g_object_unref);
  else
    g_task_return_error (task, error);
}

static void
on_finished (GObject *file, GAsyncResult *result, gpointer owner)
{
  const Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (TksRun) run = g_task_propagate_pointer (G_TASK (result), &error);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    request->loaded (owner, run, error);
}

void
tks_load_file_async (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
                     TksLoaded loaded, gpointer owner)
{
  g_autoptr (GTask) task = g_task_new (file, cancellable, on_finished, owner);
  Request request = { *options, loaded };

  if (options->progress != NULL)
    tks_progress_ref (options->progress);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_request);
  /* A pipe that has nothing to say can hold the worker for ever. */
  g_task_set_return_on_cancel (task, TRUE);
  g_task_run_in_thread (task, load_in_thread);
}
