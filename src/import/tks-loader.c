#include "import/tks-loader.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"
#include "import/tks-importers.h"

TksRun *
tks_load_stream (GInputStream *stream, const TksLoadOptions *options, GCancellable *cancellable,
                 GError **error)
{
  g_return_val_if_fail (G_IS_INPUT_STREAM (stream) && options != NULL, NULL);

  g_autoptr (TksByteReader) byte_reader = tks_byte_reader_new (stream, options->progress,
                                                               cancellable);
  g_autoptr (TksRun) run = NULL;
  g_autoptr (GError) failure = NULL;
  TksImporter *import = tks_detect_importer (byte_reader, &failure);

  if (import != NULL)
    run = import (byte_reader, options, &failure);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  /* When reading failed, that is the cause of whatever else seems wrong. */
  const GError *fault = tks_byte_reader_get_fault (byte_reader);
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
