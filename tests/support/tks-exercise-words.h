/* Gives each line to all that reads a name, a flag or a saved view. */
#pragma once

#include <glib.h>

/* Returns whether the lines together are flags for the window. */
gboolean tks_exercise_words (const guint8 *data, gsize length);
