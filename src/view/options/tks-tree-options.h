/* How a call tree is chosen, reshaped and shown; and two of them compared. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/time/tks-functions.h"
#include "view/options/tks-options.h"

typedef enum
{
  TKS_VIEW_FLAME,
  TKS_VIEW_TIME_ORDER,
  TKS_VIEW_SANDWICH,
  TKS_VIEW_CALL_TREE,
} TksTreeView;

typedef enum
{
  TKS_FUNCTIONS_BY_SELF,
  TKS_FUNCTIONS_BY_TOTAL,
  TKS_FUNCTIONS_BY_NAME,
} TksFunctionOrder;

#define TKS_TYPE_TREE_OPTIONS (tks_tree_options_get_type ())
G_DECLARE_FINAL_TYPE (TksTreeOptions, tks_tree_options, TKS, TREE_OPTIONS, TksOptions)

struct _TksTreeOptions
{
  TksOptions parent_instance;
  TksQuery query;        /* Only in part. */
  guint64 at_ns;         /* Of a census, or TKS_UNKNOWN. */
  gboolean merges_lanes; /* Even where a format would keep them apart. */
  TksGrouping grouping;
  TksFunctionOrder order;
  TksTreeView view;
  gboolean grows_up;
  gboolean is_inverted;
};

/* The flags that leave samples out, and all that choose a tree. */
#define TKS_FILTER_FLAGS "capability thread focus focus-subtree drop "
#define TKS_TREE_FLAGS                                                                           \
  "source at weight builtins dialect per-capability per-thread no-aggregation " TKS_FILTER_FLAGS \
  "merge collapse collapse-module collapse-package collapse-recursion "

/* It borrows the transforms. */
TksQuery tks_tree_options_get_query (const TksTreeOptions *self, const TksRun *run, TksSpan range);

/* Takes over @transform. */
void tks_tree_options_add_transform (TksTreeOptions *self, TksTransform *transform);

/* Returns FALSE if there is none at @index. */
gboolean tks_tree_options_remove_transform (TksTreeOptions *self, guint index);

typedef enum
{
  TKS_COMPARE_DIFFERENCE,
  TKS_COMPARE_FLAMES,
  TKS_COMPARE_HEAPS,
  TKS_COMPARE_RUNTIME,
} TksCompareView;

#define TKS_TYPE_COMPARE_OPTIONS (tks_compare_options_get_type ())
G_DECLARE_FINAL_TYPE (TksCompareOptions, tks_compare_options, TKS, COMPARE_OPTIONS, TksTreeOptions)

struct _TksCompareOptions
{
  TksTreeOptions tree;
  TksCompareView charts;
  gboolean is_relative;
  gboolean is_stretched;

  /* In the window. Each side lists files or folders, or is one of the two below. */
  GStrv sides[TKS_N_SIDES];
  TksSpan ranges[TKS_N_SIDES]; /* But this run has the tab's own selection. */
};

#define TKS_THIS_RUN "this"
#define TKS_PREVIOUS_RUN "previous"

void tks_compare_options_set_ranges (TksCompareOptions *self, TksSpan before, TksSpan after);
