/* A heap's closures gathered into the rows of a table. Reference-counted, and never changed. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "snapshot/tks-graph.h"

typedef enum
{
  TKS_LISTING_CONSTRUCTORS,
  TKS_LISTING_CLOSURE_TYPES,
  TKS_LISTING_SOURCES,
  TKS_LISTING_TWO_LEVEL,
  TKS_LISTING_COST_CENTRES,
  TKS_LISTING_COST_STACKS,
  TKS_LISTING_THUNKS, /* The last census. */
  TKS_LISTING_THREADS,
  TKS_LISTING_DUPLICATES,
  TKS_LISTING_PINNED,
  TKS_N_LISTINGS,
} TksListingKind;

/* How flags and actions spell them. Ended by NULL. */
extern const char *const tks_listing_names[];

typedef struct
{
  TksGraph *graph;
  TksListingKind kind;
  guint32 *rows_of; /* For each node, or TKS_NONE. */

  /* A row's subject is its number, which is the same whenever the listing is made. */
  TksTable *table;
  TksReport *report; /* Its first section has the totals and @table. */
} TksListing;

/* Fails, saying why, if the snapshot does not record what @kind needs. */
gboolean tks_listing_check (const TksGraph *graph, TksListingKind kind, GError **error);

/* A census has retained sizes only @with_retained, as they take longer than all the rest. */
TksListing *tks_listing_new (TksGraph *graph, TksListingKind kind, gboolean with_retained);
TksListing *tks_listing_ref (TksListing *self);
void tks_listing_unref (TksListing *self);

/* What people call a row. */
char *tks_listing_dup_row_title (const TksListing *self, guint32 row);

/* Adds the totals of @graph to the latest section. */
void tks_report_graph (TksReport *report, const TksGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksListing, tks_listing_unref)
