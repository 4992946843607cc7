#include "import/prof/tks-prof-rows.h"

void
tks_prof_rows_publish (const TksProfRows *rows, TksRun *run)
{
  TksProfile *profile = run->cost_centres;
  g_autofree guint32 *nodes = g_new0 (guint32, rows->len);

  for (gsize i = 0; i < rows->len; i++)
    {
      const TksProfRow *row = &rows->at[i];

      if (i > 0)
        nodes[i] = tks_stacks_child (&profile->stacks, nodes[row->parent], row->frame);
      for (gsize weight = 0; weight < TKS_N_WEIGHTS; weight++)
        {
          tks_column_pad (&profile->costs[weight], profile->stacks.nodes.len, 0);
          profile->costs[weight].at[nodes[i]] += row->costs[weight];
        }
    }

  /* The seconds that GHC prints are wrong from five processors up: its divisor overflows. */
  run->program.n_processors = MAX (run->program.n_processors, 1);
  run->last_ns = profile->n_ticks * profile->interval_ns / run->program.n_processors;
}
