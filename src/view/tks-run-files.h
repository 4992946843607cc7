/* The files of one side of a comparison. */

#pragma once

#include <gio/gio.h>

/* Adds @file to @runs; or, for a folder, the runs in it, in order of name. Where the runtime has
 * written several files for each run, those are the eventlogs. */
gboolean tks_list_runs (GFile *file, GPtrArray *runs, GCancellable *cancellable, GError **error);
