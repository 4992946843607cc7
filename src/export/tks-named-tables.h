/* The tables of a run or a comparison, by the names that --table takes. */
#pragma once

#include "export/tks-export.h"

/* The one table that is too long to hold. It is written as it is read. */
#define TKS_EVENTS_TABLE "events"

/* Without a name, these take the first table that the file has data for. */
const char *tks_named_table_get_name (const TksExport *export);
gboolean tks_named_table_check (const TksExport *export, GError **error);
TksTable *tks_named_table_new (const TksExport *export, GError **error);
