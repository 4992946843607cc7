/* Between the files of the naming step. */
#pragma once

#include "import/names/tks-naming.h"
#include "program/tks-address-space.h"
#include "program/tks-packages.h"

struct _TksNamer
{
  TksNameSources sources;
  TksDatabase database;
  TksAddressSpace *space; /* NULL unless the executable has been found. */
  TksPackages *packages;
  char *executable;
  gboolean has_met_other_build;

  /* Of the run that is being named. */
  TksRun *run;
  const TksInfoTables *info_tables;
};

/* What is known of an info table. No text is NULL. */
typedef struct
{
  TksInfoTable table;
  const char *binding; /* As a person would call it; empty if unknown. */
  const char *constructor;
  const char *unit;
  gboolean is_private;
} TksResolved;

/* In tks-resolver.c. */
TksTableUses tks_run_list_table_uses (const TksRun *run);
gboolean tks_namer_find_executable (TksNamer *self, GError **error);
gboolean tks_namer_resolve (TksNamer *self, guint64 address, TksResolved *resolved);
TksResolved tks_namer_read_entry (TksNamer *self, TksInfoTable table, const TksInfoTables *map,
                                  guint64 id);

/* Such as "bump (thunk)", "build (Node)" or "(:)". */
const char *tks_namer_get_title (TksNamer *self, const TksResolved *resolved);

/* Takes over @text, which may be NULL for @fallback. */
const char *tks_namer_keep (TksNamer *self, char *text, const char *fallback);
TksPackage tks_namer_find_package (TksNamer *self, const char *unit, const char *module,
                                   const char *location);

/* The first comes before the cost centres are respelled. */
void tks_namer_name_stacks_raw (TksNamer *self);
void tks_namer_name_heap (TksNamer *self);
void tks_namer_name_counters (TksNamer *self);
