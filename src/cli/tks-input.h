/* Loads the files that a command was given into its view, and reports what they have lost. */
#pragma once

#include "cli/tks-invocation.h"

/* @path may be "-". The range is what the flags say by markers and times. */
gboolean tks_input_load (TksInvocation *invocation, const char *path, GError **error);

/* Likewise for the two @files of a comparison. Each may be a folder of runs. */
gboolean tks_input_load_pair (TksInvocation *invocation, char *const *files, GError **error);

/* Adds the runs of a file or a folder to @setups, one at a time. */
gboolean tks_input_load_setups (TksInvocation *invocation, const char *path, TksSetups *setups,
                                GError **error);
