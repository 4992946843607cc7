/* The databases of the ipedb and ccdb tools, which hold what a program's log leaves out. */
#pragma once

#include "model/tks-info-tables.h"

typedef struct
{
  TksInfoTables tables;
  gboolean is_of_cost_centres; /* Then each has a binding, a module and a location. */
} TksDatabase;

/* Returns FALSE, and no error, for a file of another kind. */
gboolean tks_database_read (TksDatabase *self, const char *path, GError **error);

static inline void
tks_database_clear (TksDatabase *self)
{
  tks_info_tables_clear (&self->tables);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksDatabase, tks_database_clear)
