#include "export/tks-target.h"

#include "base/tks-error.h"
#include "import/tks-importers.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

static gboolean
stat_input (const char *path, GStatBuf *status)
{
  return (g_str_equal (path, "-") ? fstat (STDIN_FILENO, status) : g_stat (path, status)) == 0;
}

static gboolean
is_among (const char *path, const char *const *inputs)
{
  GStatBuf target;
  GStatBuf input;

  if (path == NULL || g_stat (path, &target) != 0 || !S_ISREG (target.st_mode))
    return FALSE;
  for (; *inputs != NULL; inputs++)
    if (stat_input (*inputs, &input) && input.st_dev == target.st_dev
        && input.st_ino == target.st_ino)
      return TRUE;
  return FALSE;
}

static gboolean
holds_another_profile (const char *path, TksContent content)
{
  static TksImporter *const importers[] = {
    [TKS_CONTENT_EVENTLOG] = tks_import_eventlog, [TKS_CONTENT_SNAPSHOT] = tks_import_snapshot
  };
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  g_autoptr (GError) error = NULL;

  if (stream == NULL)
    return FALSE;

  /* Only an eventlog is known for what it is although it cannot be read. */
  g_autoptr (TksByteReader) reader = tks_byte_reader_new (G_INPUT_STREAM (stream), NULL, NULL);
  TksImporter *importer = tks_detect_importer (reader, &error);
  if (g_error_matches (error, TKS_ERROR, TKS_ERROR_DAMAGED))
    importer = tks_import_eventlog;
  return importer != NULL && importer != importers[content];
}

static guint
choose_max_mode (TksContent content, const char *source)
{
  GStatBuf status;

  if (content == TKS_CONTENT_REPORT)
    return TKS_MODE_ANY;
  if (content == TKS_CONTENT_EVENTLOG && source != NULL && stat_input (source, &status))
    return TKS_MODE_PRIVATE | (status.st_mode & TKS_MODE_ANY);
  return TKS_MODE_PRIVATE;
}

TksOutput *
tks_target_open (const char *path, TksContent content, const char *const *inputs, GError **error)
{
  if (is_among (path, inputs))
    tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s is the input, which is never overwritten"), path);
  else if (tks_output_would_replace (path) && holds_another_profile (path, content))
    tks_fail (
        error, TKS_ERROR_ARGUMENT,
        _ ("%s is a profile, which is never replaced by another kind of file. Choose another name"),
        path);
  else
    return tks_output_open (path, choose_max_mode (content, inputs[0]), error);
  return NULL;
}
