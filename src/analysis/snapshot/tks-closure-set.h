/* Some of a heap's nodes. */
#pragma once

#include "analysis/snapshot/tks-listing.h"

typedef struct
{
  TksGraph *graph;
  guint8 *has; /* For each node. */
  guint64 count;
  guint64 bytes;
} TksClosureSet;

/* Empty. @graph outlives it. */
TksClosureSet *tks_closure_set_new (TksGraph *graph);
void tks_closure_set_free (TksClosureSet *self);

void tks_closure_set_add (TksClosureSet *self, guint32 node);
void tks_closure_set_add_all (TksClosureSet *self);
void tks_closure_set_add_row (TksClosureSet *self, const TksListing *listing, guint32 row);

/* The rest return whether there are any such closures. */

/* @name is a census key, with or without _CLEAN or _DIRTY; Module.Constructor; or a constructor. */
gboolean tks_closure_set_add_named (TksClosureSet *self, const char *name);

/* Those of the rows that have @text as a name, a binding or a location. */
gboolean tks_closure_set_add_rows_called (TksClosureSet *self, const TksListing *listing,
                                          const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksClosureSet, tks_closure_set_free)
