/* The one step that names frames, bands, ticky counters and closures. docs/names.md has the rules.
 */
#pragma once

#include "import/names/tks-ipedb.h"
#include "model/tks-run.h"

/* Each path may be NULL, and otherwise outlives its use. */
typedef struct
{
  const char *executable;
  const char *database; /* Or another log of the same build. */
  gboolean keeps_raw;
  const char *path; /* Of the file itself, beside which the others are looked for. */
} TksNameSources;

/* It keeps the executable open, for the next run of a stream. */
typedef struct _TksNamer TksNamer;

TksNamer *tks_namer_new (const TksNameSources *sources);
void tks_namer_free (TksNamer *self);

/* Empties @database. Fails if that is not of the build that @run is of. */
gboolean tks_namer_take_database (TksNamer *self, const TksRun *run, TksDatabase *database,
                                  GError **error);

/* Also finishes the run's profiles. It fails only for an executable that the user gave. */
gboolean tks_namer_name (TksNamer *self, TksRun *run, const TksInfoTables *info_tables,
                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksNamer, tks_namer_free)
