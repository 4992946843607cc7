/* Finds the source files that a profile names. GHC records their paths as the compiler was given
 * them: relative to a package, whose folder the profile does not name. */
#pragma once

#include <gio/gio.h>

/* The folder that the user chose for @program, or NULL. Without a program's name, the profile's
 * own URI serves as one. */
char *tks_project_recall_folder (const char *program);
gboolean tks_project_remember_folder (const char *program, const char *folder, GError **error);

/* Returns the path of @file, or NULL. It looks in and below @chosen_folder and then around
 * @profile_path, either of which may be NULL. This blocks. */
char *tks_project_find_file (const char *file, const char *chosen_folder, const char *profile_path);
