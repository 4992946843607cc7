/* Getting hold of a process. The thread that does so is the only one that may trace it. */
#pragma once

#include <gio/gio.h>

/* The program could not be run. The code is an errno. */
#define TKS_EXEC_ERROR (g_quark_from_static_string ("tks-exec-error"))

/* Starts @command traced, with the signal mask @mask. It is stopped at its exec. Returns 0 on
 * failure. */
pid_t tks_launch (const char *const *command, const sigset_t *mask, GError **error);

/* Traces all threads of @pid without stopping them, and returns their ids; or NULL. */
GArray *tks_attach (pid_t pid, GError **error);

/* For a process that is stopped at its exec: puts @words before its first argument. GHCRTS would
 * reach its children too, and a launcher would have to pass arguments on. */
gboolean tks_insert_arguments (pid_t pid, const char *const *words);
