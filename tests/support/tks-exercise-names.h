/* Asks all that can be asked of the files that names come from. */
#pragma once

#include <glib.h>

/* @target is "elf" or "ipedb". Returns whether the input could be opened. */
gboolean tks_exercise_names (const char *target, const guint8 *data, gsize length);
