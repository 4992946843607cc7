/* Finds the source files that a profile names. GHC records their paths as the compiler was given
 * them: relative to a package, whose folder the profile does not name. */
#pragma once

#include <gio/gio.h>

/* The folder that the user chose for @program, or NULL. Without a program's name, the profile's
 * own URI serves as one. */
char *tks_project_recall_folder (const char *program);
gboolean tks_project_remember_folder (const char *program, const char *folder, GError **error);

typedef struct
{
  char *path;
  guint rank; /* The lowest is the likeliest. */
} TksCandidate;

/* Returns the files that @file may stand for, as TksCandidates by rank. It looks in and below
 * @chosen_folder and then around @profile_path, either of which may be NULL. This blocks. */
GArray *tks_project_find_files (const char *file, const char *program, const char *chosen_folder,
                                const char *profile_path);
