/* What a file says of the program that it is a profile of. */
#pragma once

#include "program/tks-ghc-build.h"

/* Text that the file does not give is NULL. */
typedef struct
{
  TKS_COLUMN (const char *) arguments; /* The program's path first; +RTS flags included. */
  const char *name;                    /* That path without its folder. */
  const char *ghc_version;
  const char *rts_name; /* Such as "rts_thr_p", or the whole identifier of another runtime. */
  GDateTime *started;
  const char *date;   /* As a report prints it: in English, in the time zone of wherever it ran. */
  guint n_processors; /* By a report. */
} TksProgram;

/* What follows the last slash, or the last backslash: a profile may come from Windows. */
const char *tks_path_get_name (const char *path);

/* The arguments between +RTS and -RTS. */
GStrv tks_program_list_rts_flags (const TksProgram *self);

/* All the others, as a shell would need them; NULL if there are none. */
char *tks_program_dup_own_arguments (const TksProgram *self);

/* The command line as it may leave the machine: the program's name and the flags of the runtime,
 * with no folder in either. The program's own arguments can hold passwords. */
GStrv tks_program_list_public_arguments (const TksProgram *self);
char *tks_program_dup_public_command_line (const TksProgram *self);

/* Both are FALSE also if the file does not name its runtime. */
gboolean tks_program_is_profiled (const TksProgram *self);
gboolean tks_program_is_threaded (const TksProgram *self);

/* The value of the last flag of the runtime that begins with @prefix, or NULL. */
char *tks_program_dup_rts_flag (const TksProgram *self, const char *prefix);

/* Whether the compiler is known to be older than @major.@minor. */
gboolean tks_program_predates (const TksProgram *self, guint major, guint minor);
