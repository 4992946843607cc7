#pragma once

#include "analysis/snapshot/tks-closure-text.h"
#include "analysis/snapshot/tks-listing.h"

typedef struct
{
  guint64 count;
  guint64 bytes;
  guint64 largest;
  guint64 retained; /* By its closures one by one, with nothing counted twice; or TKS_UNKNOWN. */
  guint32 first;    /* The node that is nearest to the roots. */
} TksRowTotals;

/* Returns one for each of the @n_rows. */
TksRowTotals *tks_listing_add_up (const TksListing *self, gsize n_rows, gboolean with_retained);

/* Gives the listing an empty table, in a first section called @title. */
void tks_listing_begin (TksListing *self, const char *title, const TksTableColumn *columns,
                        gsize n_columns);

/* Each fills in a listing whose nodes have no rows yet. */
void tks_list_census (TksListing *self, gboolean with_retained);
void tks_list_threads (TksListing *self);
void tks_list_duplicates (TksListing *self);
void tks_list_pinned (TksListing *self);

/* Numbers byte arrays by their contents. All zeros is empty. */
typedef struct
{
  GHashTable *numbers;
} TksContents;

/* @node is a byte array. Contents that are new get the number @next. */
guint32 tks_contents_intern (TksContents *self, TksGraph *graph, guint32 node, guint32 next);
void tks_contents_clear (TksContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksContents, tks_contents_clear)
