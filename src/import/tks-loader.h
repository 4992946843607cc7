/* Turns a file into a run. The window and the command line both load through here. */
#pragma once

#include "import/tks-load-options.h"

/* These block. Damaged input gives a run with problems; only input with nothing to give fails. */
TksRun *tks_load_stream (GInputStream *stream, const TksLoadOptions *options,
                         GCancellable *cancellable, GError **error);
TksRun *tks_load_file (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
                       GError **error);

/* Has either a @run or an @error. */
typedef void (*TksLoaded) (gpointer owner, TksRun *run, const GError *error);

/* Loads in a worker thread. Once cancelled, it never calls @loaded, so @owner may go. */
void tks_load_file_async (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
                          TksLoaded loaded, gpointer owner);
