/* The job of loading a file. */
#pragma once

#include "import/tks-loader.h"

/* Has either a @run or an @error. */
typedef void (*TksLoaded) (gpointer owner, GFile *file, TksRun *run, const GError *error);

/* Cancels any load that @owner has under way. */
void tks_load_start (gpointer owner, GFile *file, TksLoadOptions options, TksLoaded loaded);
void tks_load_cancel (gpointer owner);
