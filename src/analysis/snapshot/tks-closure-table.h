/* Tables whose rows lead to closures. A row's subject is its number, as two rows may lead to one
 * closure, and its last cell is the node. */
#pragma once

#include "analysis/snapshot/tks-closure-set.h"

#define TKS_NODE_COLUMN     \
  {                         \
    NULL, NULL, TKS_CELL_ID \
  }

/* Returns TKS_NONE if there is no such row, or if it leads nowhere. */
static inline guint32
tks_table_get_node (const TksTable *table, guint32 row)
{
  return table != NULL && row < tks_table_count_rows (table)
             ? (guint32) tks_table_get (table, row, (guint) table->columns.len - 1).amount
             : TKS_NONE;
}

/* The @limit closures of @set that retain most, largest first; 0 gives all. */
TksTable *tks_closure_table_new (const TksClosureSet *set, guint64 limit);
