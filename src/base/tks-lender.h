/* Lets other threads read what a growing column holds so far, without a copy.
 *
 * A lent column no longer owns its memory: a loan does, and lasts as long as any reader's. The
 * column still appends in place, beyond what readers see, and moves out when it is full. */
#pragma once

#include "base/tks-column.h"

/* All zeros has lent nothing. */
typedef struct
{
  GHashTable *earlier; /* The loans of the round before, by address. */
  GHashTable *loans;
} TksLender;

/* Starts a round, in which every column that was ever lent must be lent again. Returns a reference
 * to the round's loans, for the reader to keep. */
GHashTable *tks_lender_begin (TksLender *self);
void tks_lender_clear (TksLender *self);

/* Makes @view the first @n_items of @column, which must never change from now on. */
#define tks_column_lend(lender, view, column, n_items)             \
  (tks_lender_lend (lender, column, n_items), *(view) = *(column), \
   (view)->len = (view)->capacity = (n_items))

/* Sorts @column by time, and lends what is no later than @settled_ns. Only an item that is earlier
 * than one lent before makes it copy the column. */
#define tks_column_lend_sorted(lender, view, column, settled_ns)                           \
  G_STMT_START                                                                             \
  {                                                                                        \
    gsize n_settled_ = tks_lender_sort (lender, column, sizeof *(column)->at, settled_ns); \
    tks_column_lend (lender, view, column, n_settled_);                                    \
  }                                                                                        \
  G_STMT_END

void tks_lender_lend (TksLender *self, gpointer column, gsize n_items);
gsize tks_lender_sort (const TksLender *self, gpointer column, gsize item_size, guint64 settled_ns);
