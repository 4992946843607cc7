#include "model/tks-ownership.h"

static gboolean
matches (const char *list, const char *module, const char *package)
{
  g_auto (GStrv) patterns = list != NULL ? g_strsplit_set (list, ", ", -1) : NULL;

  for (GStrv pattern = patterns; pattern != NULL && *pattern != NULL; pattern++)
    if (**pattern != '\0'
        && (g_pattern_match_simple (*pattern, module)
            || g_pattern_match_simple (*pattern, package)))
      return TRUE;
  return FALSE;
}

gboolean
tks_ownership_has (const TksOwnership *self, const char *module, const char *package,
                   gboolean by_default)
{
  return !matches (self->not_mine, module, package)
         && (by_default || matches (self->mine, module, package));
}
