#include "analysis/tks-query.h"

const TksMarker *
tks_run_find_marker (const TksRun *run, gsize first, const char *prefix)
{
  for (gsize i = first; i < run->markers.len; i++)
    if (g_str_has_prefix (run->markers.at[i].text, prefix))
      return &run->markers.at[i];
  return NULL;
}
