/* The IPE entries of a log, which give info tables their names and source locations.
 *
 * A log can have a million, of which few are ever referred to, and they may follow their use. So
 * they are set aside as they are, and looked at once the whole log is read. */
#pragma once

#include "base/tks-id-map.h"
#include "model/tks-run.h"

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
