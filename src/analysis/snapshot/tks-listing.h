/* A heap's closures gathered into the rows of a table. Reference-counted, and never changed. */
#pragma once

#include "analysis/shapes/tks-report.h"
#include "snapshot/tks-graph.h"

typedef enum
{
  TKS_LISTING_CONSTRUCTOR,
  TKS_LISTING_CLOSURE_TYPE,
  TKS_LISTING_SOURCE,
  TKS_LISTING_TWO_LEVEL,
  TKS_LISTING_COST_CENTRE,
  TKS_LISTING_COST_CENTRE_STACK,
  TKS_LISTING_THUNKS, /* The last census. */
  TKS_LISTING_THREADS,
  TKS_LISTING_DUPLICATES,
  TKS_LISTING_FRAGMENTATION,
  TKS_N_LISTINGS, /*< skip >*/
} TksListingKind;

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
