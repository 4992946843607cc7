/* Turns a file into a run. The window and the command line both load through here. */
#pragma once

#include "import/tks-load-options.h"

/* These block. Damaged input gives a run with problems; only input with nothing to give fails. */
TksRun *tks_load_stream (GInputStream *stream, const TksLoadOptions *options,
                         GCancellable *cancellable, GError **error);
TksRun *tks_load_file (GFile *file, const TksLoadOptions *options, GCancellable *cancellable,
                       GError **error);
