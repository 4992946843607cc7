#include "import/tks-loader.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"
#include "import/names/tks-companion.h"
#include "import/names/tks-ipedb.h"
#include "import/tks-importers.h"

#include <glib/gi18n.h>

/* The run is still to be named. */
static TksRun *
import_stream (GInputStream *stream, const TksLoadOptions *options, GCancellable *cancellable,
               GError **error)
{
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

static TksRun *
import_path (const char *path, gboolean is_companion, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);

  return stream != NULL
             ? import_stream (G_INPUT_STREAM (stream),
                              &(TksLoadOptions){ .is_companion = is_companion }, cancellable, error)
             : NULL;
}

static void
add_companion (TksRun *run, const char *path, GCancellable *cancellable)
{
  g_auto (GStrv) candidates = tks_companion_list_paths (run, path);

  for (GStrv candidate = candidates; *candidate != NULL && run->names.report == NULL; candidate++)
    {
      g_autoptr (TksRun) report = import_path (*candidate, TRUE, cancellable, NULL);

      if (report != NULL)
        tks_companion_merge (run, report, *candidate);
    }
}

static gboolean
add_database (TksNamer *namer, const TksRun *run, const char *path, GCancellable *cancellable,
              GError **error)
{
  g_auto (TksDatabase) database = { 0 };
  g_autoptr (GError) failure = NULL;
  g_autoptr (TksRun) other = NULL;

  if (!tks_database_read (&database, path, &failure) && failure == NULL
      && (other = import_path (path, FALSE, cancellable, &failure)) != NULL)
    {
      database.tables = other->info_tables;
      other->info_tables = (TksInfoTables){ 0 };
      if (database.tables.n_entries == 0)
        tks_fail (
            &failure, TKS_ERROR_NO_DATA, "%s",
            _ ("It has no info-table map. Give an ipedb database, or a log of a build with -finfo-table-map"));
    }
  if (failure == NULL && tks_namer_take_database (namer, run, &database, &failure))
    return TRUE;
  g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", path);
  return FALSE;
}

TksRun *
tks_load_stream (GInputStream *stream, const TksLoadOptions *options, GCancellable *cancellable,
                 GError **error)
{
  g_return_val_if_fail (G_IS_INPUT_STREAM (stream) && options != NULL, NULL);

  const TksNameSources *sources = &options->names;
  g_autoptr (TksRun) run = import_stream (stream, options, cancellable, error);
  g_autoptr (TksNamer) namer = tks_namer_new (sources);

  if (run == NULL
      || (sources->database != NULL
          && !add_database (namer, run, sources->database, cancellable, error)))
    return NULL;
  if (sources->path != NULL)
    add_companion (run, sources->path, cancellable);
  if (!tks_namer_name (namer, run, &run->info_tables, error))
    return NULL;
  tks_info_tables_clear (&run->info_tables);
  return g_steal_pointer (&run);
}

TksRun *
tks_load_file (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  TksLoadOptions placed = *options;

  placed.names.path = g_file_peek_path (file);
  if (stream != NULL)
    return tks_load_stream (G_INPUT_STREAM (stream), &placed, cancellable, error);
  tks_sandbox_explain_path (error, g_file_peek_path (file), TRUE);
  return NULL;
}
