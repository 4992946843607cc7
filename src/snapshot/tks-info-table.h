#pragma once

#include <glib.h>

/* What -finfo-table-map recorded of an info table. No text is NULL. What is unknown is empty. */
typedef struct
{
  const char *table_name;
  const char *closure_type;
  const char *type;
  const char *binding;
  const char *module;
  const char *location;
  gboolean is_from_symbols; /* An executable stands in for the map. */
} TksInfoTable;
