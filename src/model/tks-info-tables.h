/* The IPE entries of a log, which give info tables their names and source locations.
 *
 * A log can have a million, of which few are ever referred to, and they may follow their use. So
 * they are set aside as they are, and looked at once the whole log is read. */
#pragma once

#include "base/tks-id-map.h"
#include "base/tks-strings.h"
#include "eventlog/tks-event.h"
#include "snapshot/tks-info.h"

typedef struct
{
  TksByteColumn texts; /* Each entry's six strings. */
  TKS_COLUMN (gsize) starts;
  TksIdMap entries; /* By info-table id. */
} TksInfoTables;

void tks_info_tables_add (TksInfoTables *self, const TksEvent *event);
gboolean tks_info_tables_lookup (const TksInfoTables *self, guint64 id, TksStrings *strings,
                                 TksInfoTable *table);
void tks_info_tables_clear (TksInfoTables *self);

/* For an entry from elsewhere. */
void tks_info_tables_add_table (TksInfoTables *self, guint64 id, const TksInfoTable *table);

/* A TksTableProbe, for which a table's id stands for its entry point. */
TksClosureType tks_info_tables_probe (gconstpointer self, guint64 id);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksInfoTables, tks_info_tables_clear)
