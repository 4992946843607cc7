/* Lets an analysis of a run that grows go on from where it stopped.
 *
 * What the analysis has added up so far is a struct that starts with a TksCacheEntry. It takes that
 * from the run's cache, adds the rows that are new, makes its answer and puts it back. A run that
 * does not grow has no cache: there every entry starts as zeros, and is freed when it is put back.
 *
 * An entry must not hold a run, which would then hold itself. */
#pragma once

#include "base/tks-column.h"

/* Keeps one entry of each kind. Reference-counted, and any thread may use it. The functions that
 * take one also take NULL. */
typedef struct _TksCache TksCache;

TksCache *tks_cache_new (void);
TksCache *tks_cache_ref (TksCache *self);
void tks_cache_unref (TksCache *self);

typedef struct
{
  gsize size;
  GDestroyNotify clear; /* Or NULL. It is also given entries that are still zeros. */
} TksCacheEntryKind;

typedef struct
{
  const TksCacheEntryKind *kind;
  TksCache *cache;
  TksByteColumn premises;
  TksCache *dependants;
  TksRows rows;    /* Those added so far. */
  guint64 last_ns; /* The time of the last of them, */
  gsize n_earlier; /* and how many rows the column had before that time. */
} TksCacheEntry;

/* @premises are all else that the sums depend on. The entry starts over unless they begin with the
 * ones it had, so a table with an entry for each bucket may get longer. */
gpointer tks_cache_take (TksCache *cache, const TksCacheEntryKind *kind, gconstpointer premises,
                         gsize n_bytes);
void tks_cache_put_back (gpointer self);

/* Makes all that follows the TksCacheEntry zeros again. */
void tks_cache_entry_start_over (gpointer self);

/* Returns those of @rows that are still to be added. If the rows added so far are not the first of
 * them, as after a late block, the entry starts over. @column is sorted by time. */
#define tks_cache_entry_advance(self, column, rows) \
  tks_cache_entry_advance_over (self, (column)->at, (column)->len, sizeof *(column)->at, rows)

TksRows tks_cache_entry_advance_over (gpointer self, gconstpointer items, gsize n_items,
                                      gsize item_size, TksRows rows);

/* A cache for the entries that build on this one's answer, and end when it starts over. */
TksCache *tks_cache_entry_dup_dependants (gpointer self);
