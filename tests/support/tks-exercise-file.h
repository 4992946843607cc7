/* Asks all that can be asked of the inputs that are read by their path. */
#pragma once

#include <glib.h>

/* @target is "elf", "ipedb" or "ownlog". Returns whether the input could be opened. */
gboolean tks_exercise_file (const char *target, const guint8 *data, gsize length);
