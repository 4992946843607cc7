/* The flags that choose and reshape a call tree. */
#pragma once

#include "cli/tks-invocation.h"

#define TKS_LANE_FLAGS "per-capability per-thread no-aggregation"
/* Those that leave samples out. */
#define TKS_FILTER_FLAGS "capability thread focus focus-subtree drop"
#define TKS_TREE_FLAGS                                                                                  \
  "source at weight builtins dialect merge collapse collapse-module collapse-recursion " TKS_LANE_FLAGS \
  " " TKS_FILTER_FLAGS

void tks_add_tree_flags (TksInvocation *invocation);

/* For what lists functions alone, and so has nowhere to show lanes. */
gboolean tks_refuse_lanes (const TksInvocation *invocation, GError **error);

/* Fails unless @run has the tree of @query, and each flag that was given applies to it. */
gboolean tks_check_tree_flags (const TksInvocation *invocation, const TksRun *run,
                               const TksQuery *query, GError **error);
