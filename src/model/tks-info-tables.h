/* The IPE entries of a log, which give info tables their names and source locations.
 *
 * A log can have a million, of which few are ever referred to, and they may follow their use. So
 * they are set aside as they are, and looked at once the whole log is read. */
#pragma once

#include "base/tks-spill.h"
#include "base/tks-strings.h"
#include "eventlog/tks-event.h"
#include "snapshot/tks-info.h"

/* Only a hash table of five bytes a slot is in memory, from the first look-up on. A TksIdMap would
 * take 32 MB for a million entries, which is near half of what they take in the log. As with the
 * spill, one thread at a time may use it. */
typedef struct
{
  TksSpill entries; /* Each is an id and six strings, as in the log. */
  gsize n_entries;
  guint64 n_bytes;
  gsize n_indexed;
  guint64 next_position;    /* Of the first that is not. */
  TksIndexColumn positions; /* Each slot's entry, in units of the spill's alignment. */
  TksByteColumn marks;      /* More bits of its hash, which save most reads; 0 if it is free. */
} TksInfoTables;

gsize tks_info_tables_count_slots (const TksInfoTables *self);

/* Returns 0 for a slot that is free. */
guint64 tks_info_tables_get_id (const TksInfoTables *self, gsize slot);

gboolean tks_info_tables_contain (const TksInfoTables *self, guint64 id);

void tks_info_tables_add (TksInfoTables *self, const TksEvent *event);
gboolean tks_info_tables_lookup (const TksInfoTables *self, guint64 id, TksStrings *strings,
                                 TksInfoTable *table);
void tks_info_tables_clear (TksInfoTables *self);

/* For an entry from elsewhere. */
void tks_info_tables_add_table (TksInfoTables *self, guint64 id, const TksInfoTable *table);

/* A TksTableProbe, for which a table's id stands for its entry point. */
TksClosureType tks_info_tables_probe (gconstpointer self, guint64 id);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksInfoTables, tks_info_tables_clear)
