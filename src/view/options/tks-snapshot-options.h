/* What is listed of a heap snapshot. */
#pragma once

#include "analysis/snapshot/tks-listing.h"
#include "view/options/tks-options.h"

/* All but the first are the listings of those names. */
typedef enum
{
  TKS_CENSUS_CLOSURES,
  TKS_CENSUS_THUNKS,
  TKS_CENSUS_THREADS,
  TKS_CENSUS_DUPLICATES,
  TKS_CENSUS_FRAGMENTATION,
} TksCensusView;

typedef enum
{
  TKS_CENSUS_BY_BYTES,
  TKS_CENSUS_BY_COUNT,
  TKS_CENSUS_BY_RETAINED,
  TKS_CENSUS_BY_NAME,
} TksCensusOrder;

/* What goes below a flame graph of paths. */
typedef enum
{
  TKS_PATH_LIST_MAIN,
  TKS_PATH_LIST_TREE,
  TKS_PATH_LIST_HOLDERS,
  TKS_PATH_LIST_CLOSURES,
} TksPathList;

#define TKS_TYPE_SNAPSHOT_OPTIONS (tks_snapshot_options_get_type ())
G_DECLARE_FINAL_TYPE (TksSnapshotOptions, tks_snapshot_options, TKS, SNAPSHOT_OPTIONS, TksOptions)

struct _TksSnapshotOptions
{
  TksOptions parent_instance;
  TksCensusView view;
  TksListingKind census;
  TksCensusOrder order;
  gboolean with_retained;
  TksPathList list;
  GStrv before; /* These two are as in a TksCompareOptions. */
  GStrv after;
};
