/* Runs made from a line of text. */
#pragma once

#include "model/tks-run.h"

/* One sample a millisecond for each of @stacks, such as "main;f main;Lib.g;f". Two
 * capabilities take turns. */
TksRun *tks_test_run_new (const char *stacks);

/* The frame called @name, whatever its module. */
guint32 tks_test_frame (const TksRun *run, const char *name);
