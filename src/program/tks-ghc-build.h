/* How GHC built an executable, by its bytes alone. */
#pragma once

#include "program/tks-elf.h"

/* As -rtsopts sets it, and numbered as in the runtime. */
typedef enum
{
  TKS_RTS_OPTIONS_NONE,
  TKS_RTS_OPTIONS_IGNORE,
  TKS_RTS_OPTIONS_IGNORE_ALL,
  TKS_RTS_OPTIONS_SOME,
  TKS_RTS_OPTIONS_ALL,
  TKS_RTS_OPTIONS_UNKNOWN,
} TksRtsOptions;

typedef struct
{
  gboolean is_haskell;
  char version[16]; /* This and the next are empty if unknown. */
  char way[24];     /* Such as rts_thr_l. */
  TksRtsOptions rts_options;
  char built_in_flags[256]; /* Of -with-rtsopts. */
  gboolean is_dynamic;
  gboolean has_dwarf;
} TksGhcBuild;

/* Also sets the size of the tables of @elf. */
TksGhcBuild tks_ghc_build_read (TksElf *elf);

/* For a @part such as "thr" or "p". */
gboolean tks_way_has (const char *way, const char *part);

/* Whether @version, such as "9.4.8", is known to be older than @major.@minor. It may be NULL. */
gboolean tks_version_predates (const char *version, guint major, guint minor);

/* Those of a command line's @arguments that stand between +RTS and -RTS. */
GStrv tks_list_rts_flags (const char *const *arguments, gsize n_arguments);
