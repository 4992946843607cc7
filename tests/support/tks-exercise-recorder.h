/* Gives the recorder what it reads of another process: its memory, and the log that it writes. */
#pragma once

#include <glib.h>

/* Each four bytes of @data set a word of a small memory: two say which, one what sort of value it
 * gets, and one the value. Returns whether a Haskell stack was walked to its end. */
gboolean tks_exercise_walker (const guint8 *data, gsize length);

/* Returns whether it had a block. */
gboolean tks_exercise_own_log (const char *path);
