/* Lets an analysis of a run that grows go on from where it stopped.
 *
 * What the analysis has added up so far is a struct that starts with a TksTally. It takes that from
 * the run's shelf, adds the rows that are new, makes its answer and puts it back. A run that does
 * not grow has no shelf: there every tally starts as zeros, and is freed when it is put back.
 *
 * A tally must not hold a run, which would then hold itself. */
#pragma once

#include "base/tks-column.h"

/* Keeps one tally of each kind. Reference-counted, and any thread may use it. The functions that
 * take one also take NULL. */
typedef struct _TksShelf TksShelf;

TksShelf *tks_shelf_new (void);
TksShelf *tks_shelf_ref (TksShelf *self);
void tks_shelf_unref (TksShelf *self);

typedef struct
{
  gsize size;
  GDestroyNotify clear; /* Or NULL. It is also given tallies that are still zeros. */
} TksTallyKind;

typedef struct
{
  const TksTallyKind *kind;
  TksShelf *shelf;
  TksByteColumn premises;
  TksShelf *dependants;
  TksRows rows;    /* Those added so far. */
  guint64 last_ns; /* The time of the last of them, */
  gsize n_earlier; /* and how many rows the column had before that time. */
} TksTally;

/* @premises are all else that the sums depend on. The tally starts over unless they begin with the
 * ones it had, so a table with an entry for each bucket may get longer. */
gpointer tks_tally_take (TksShelf *shelf, const TksTallyKind *kind, gconstpointer premises,
                         gsize n_bytes);
void tks_tally_put_back (gpointer self);

/* Makes all that follows the TksTally zeros again. */
void tks_tally_start_over (gpointer self);

/* Returns those of @rows that are still to be added. If the rows added so far are not the first of
 * them, as after a late block, the tally starts over. @column is sorted by time. */
#define tks_tally_advance(self, column, rows) \
  tks_tally_advance_over (self, (column)->at, (column)->len, sizeof *(column)->at, rows)

TksRows tks_tally_advance_over (gpointer self, gconstpointer items, gsize n_items, gsize item_size,
                                TksRows rows);

/* A shelf for the tallies that build on this one's answer, and end when it starts over. */
TksShelf *tks_tally_dup_dependants (gpointer self);
