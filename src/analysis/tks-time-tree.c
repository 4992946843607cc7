#include "analysis/tks-time-tree.h"

static gboolean
is_hidden (TksFrameKind kind, TksBuiltIns built_ins)
{
  return (kind == TKS_FRAME_IDLE && built_ins != TKS_BUILT_INS_ALL)
         || (kind == TKS_FRAME_RUNTIME && built_ins == TKS_BUILT_INS_NONE);
}

TksTree *
tks_time_tree_new (TksRun *run, const TksQuery *query)
{
  const TksProfile *profile = &run->cost_centres;
  const TksStacks *stacks = &profile->stacks;
  TksLegend legend = { G_OBJECT (run), profile->frames.at, profile->frames.len, TKS_UNIT_SAMPLES,
                       profile->interval_ns };
  TksRows rows = tks_rows_within (&profile->samples, query->range);
  g_autofree guint64 *weights = g_new0 (guint64, stacks->nodes.len);

  for (gsize i = rows.first; i < rows.end; i++)
    weights[profile->samples.at[i].node]++;
  for (gsize node = 0; node < stacks->nodes.len; node++)
    if (is_hidden (profile->frames.at[stacks->nodes.at[node].frame].kind, query->built_ins))
      weights[node] = 0;
  return tks_tree_new (&legend, stacks, weights);
}
