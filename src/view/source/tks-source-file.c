#include "config.h"

#include "view/source/tks-source-file.h"

#include "analysis/time/tks-source-fit.h"
#include "model/tks-location.h"
#include "view/source/tks-project.h"

#include <glib/gstdio.h>

#include <gio/gio.h>

#define MAX_SOURCE_BYTES (8L * 1024 * 1024)
/* Files that are copied or checked out together differ a little in their times. */
#define SLACK_S 5

static char *
read_text (const char *path)
{
  g_autofree char *contents = NULL;
  GStatBuf status;
  gsize length;

  if (g_stat (path, &status) != 0 || status.st_size > MAX_SOURCE_BYTES
      || !g_file_get_contents (path, &contents, &length, NULL))
    return NULL;
  return g_utf8_make_valid (contents, (gssize) length);
}

static gboolean
is_newer (const char *path, const char *profile_path)
{
  GStatBuf source;
  GStatBuf profile;

  return profile_path != NULL && g_stat (path, &source) == 0 && g_stat (profile_path, &profile) == 0
         && source.st_mtime > profile.st_mtime + SLACK_S;
}

/* A fresh checkout is newer than any profile, so age counts only where no name vouches for it. */
static TksSourceFile
read_candidate (const TksRun *run, const char *location, const char *path, const char *profile_path)
{
  TksSourceFile file = { TKS_SOURCE_FILE_UNREADABLE, g_strdup (path), read_text (path) };

  if (file.text == NULL)
    return file;

  TksSourceFit fit = tks_source_fit (run, location, file.text);
  gboolean is_found = fit == TKS_SOURCE_FITS_NAMES
                      || (fit == TKS_SOURCE_FITS_SHAPES && !is_newer (path, profile_path));
  file.state = is_found ? TKS_SOURCE_FILE_FOUND : TKS_SOURCE_FILE_CHANGED;
  return file;
}

/* That of the built-in example. */
static char *
read_built_in (const TksRun *run, const char *location, const char *name)
{
  g_autofree char *path = g_strconcat (TKS_RESOURCE_PATH "/example/", name, NULL);
  g_autoptr (GBytes) bytes = g_str_has_suffix (name, ".hs") ? g_resources_lookup_data (
                                 path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL)
                                                            : NULL;
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;

  return text != NULL && tks_source_fit (run, location, text) == TKS_SOURCE_FITS_NAMES
             ? g_strdup (text)
             : NULL;
}

TksSourceFile
tks_source_file_find (const TksRun *run, const char *location, const char *folder,
                      const char *profile_path)
{
  const char *program = run->program.name != NULL ? run->program.name : "";
  g_autofree char *name = g_strndup (location, tks_location_parse (location).file_length);
  g_autoptr (GArray) candidates = tks_project_find_files (name, program, folder, profile_path);
  TksSourceFile best = { TKS_SOURCE_FILE_MISSING };
  guint best_rank = 0;

  if (profile_path == NULL && (best.text = read_built_in (run, location, name)) != NULL)
    return (TksSourceFile){ TKS_SOURCE_FILE_FOUND, NULL, best.text };

  for (guint i = 0; i < candidates->len; i++)
    {
      const TksCandidate *candidate = &g_array_index (candidates, TksCandidate, i);

      if (best.state == TKS_SOURCE_FILE_FOUND && candidate->rank > best_rank)
        break;

      TksSourceFile file = read_candidate (run, location, candidate->path, profile_path);
      if (file.state == TKS_SOURCE_FILE_FOUND && best.state == TKS_SOURCE_FILE_FOUND
          && !g_str_equal (file.text, best.text))
        best.state = TKS_SOURCE_FILE_AMBIGUOUS;
      else if (file.state > best.state && best.state != TKS_SOURCE_FILE_AMBIGUOUS)
        {
          TksSourceFile worse = best;

          best = file;
          best_rank = candidate->rank;
          file = worse;
        }
      tks_source_file_clear (&file);
    }
  return best;
}

void
tks_source_file_clear (TksSourceFile *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->text, g_free);
}
