/* The flags of thunkscope-cli that choose a view, on the window's command line. */
#pragma once

#include <gio/gio.h>

/* Those that are given are added to @flags in order, as tks_state_read_flags() takes them. */
GOptionGroup *tks_view_flags_new (GPtrArray *flags);

/* @name as a path that means the same in any folder, unless it is a URI. */
char *tks_dup_whole_name (const char *name);
