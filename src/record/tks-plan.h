/* The best recording that an executable allows, and what a rebuild would add. */
#pragma once

#include "program/tks-ghc-build.h"

typedef enum
{
  TKS_HEAP_BY_NOTHING,
  TKS_HEAP_BY_TYPE,
  TKS_HEAP_BY_INFO,
  TKS_HEAP_BY_COST_CENTRE,
} TksHeapKind;

/* What the user has asked for. */
typedef struct
{
  TksHeapKind heap;
  gboolean is_attached;
  gboolean ends_early;
  gboolean without_log;
  const char *stem; /* For the reports that the runtime writes beside its log. */
} TksWishes;

typedef struct
{
  GStrv arguments;
  TksElf *elf; /* NULL for a script, or for a file that cannot be read. */
  TksGhcBuild build;

  gboolean samples;
  gboolean logs;
  gboolean counts_cost_centres;
  gboolean takes_censuses;
  GPtrArray *rts_flags; /* To add, but for -ol. */
  char *users_log;      /* Where the user's own flags send the log; or NULL. */
  char *litter;         /* A file that our flags make it write, and nobody wants; or NULL. */

  GPtrArray *reasons;     /* Sentences on what cannot be had. */
  GPtrArray *ghc_options; /* That would mend those. */
} TksPlan;

/* For the executable at @path, which is to run in @folder. @ghcrts is that variable, or NULL. */
TksPlan *tks_plan_new (const char *path, const char *const *arguments, const char *ghcrts,
                       const char *folder, const TksWishes *wishes);
void tks_plan_free (TksPlan *self);

/* Whether it only starts the program that is meant, as cabal run does. A build tool is such a
 * program only if the user has not named it. */
gboolean tks_is_launcher (const char *path, const char *const *arguments, gboolean is_named);

/* Such as "GHC 9.6.7, threaded, -rtsopts=some, with symbols". */
char *tks_plan_describe_program (const TksPlan *self);

/* Such as "stack samples, the eventlog". */
char *tks_plan_describe_recording (const TksPlan *self);

/* Each is NULL if no rebuild would add anything. The lines are for cabal.project. */
char *tks_plan_advise (const TksPlan *self, char **lines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksPlan, tks_plan_free)
