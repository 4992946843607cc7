#include "view/tks-run-files.h"

#include "base/tks-error.h"
#include "base/tks-output.h"
#include <glib/gi18n.h>

/* From the most telling. */
static const char *const suffixes[] = { ".eventlog", ".prof", ".hp", ".ticky", "" };

static guint
rank_name (const char *name)
{
  g_autofree char *unpacked = tks_path_dup_unpacked (name);
  guint rank = 0;

  while (!g_str_has_suffix (unpacked, suffixes[rank]))
    rank++;
  return rank;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  const char *left = *(const char *const *) a;
  const char *right = *(const char *const *) b;

  /* So run-2 comes before run-10, in any locale. */
  return strverscmp (left, right);
}

gboolean
tks_list_runs (GFile *file, GPtrArray *runs, GCancellable *cancellable, GError **error)
{
  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) != G_FILE_TYPE_DIRECTORY)
    {
      g_ptr_array_add (runs, g_object_ref (file));
      return TRUE;
    }

  g_autoptr (GFileEnumerator) entries = g_file_enumerate_children (
      file, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
      G_FILE_QUERY_INFO_NONE, cancellable, error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint best = G_N_ELEMENTS (suffixes);

  for (GFileInfo *info;;)
    {
      if (entries == NULL || !g_file_enumerator_iterate (entries, &info, NULL, cancellable, error))
        return FALSE;
      if (info == NULL)
        break;
      if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR
          || *g_file_info_get_name (info) == '.')
        continue;
      g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
      best = MIN (best, rank_name (g_file_info_get_name (info)));
    }
  g_ptr_array_sort (names, compare_names);
  for (guint i = 0; i < names->len; i++)
    if (rank_name (names->pdata[i]) == best)
      g_ptr_array_add (runs, g_file_get_child (file, names->pdata[i]));
  return names->len > 0
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s", _ ("The folder has no runs in it"));
}
