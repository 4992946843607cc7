#include "export/tks-slice-edges.h"

#include "analysis/runtime/tks-user-spans.h"
#include "eventlog/tks-coverage.h"

/* A description in a header has 65,535 bytes at most. */
#define MAX_DECLARED_EDGES 2000

static TksSpan
find_reach (const TksRuntime *runtime, TksSpan range)
{
  gsize n_before = tks_column_count_before (&runtime->collections, range.start_ns);
  gsize n_until = tks_column_count_until (&runtime->collections, range.end_ns);
  const TksCollection *collections = runtime->collections.at;
  TksSpan reach = range;
  TksStretch stretch;

  /* A capability can leave a collection after its leader, and joins it before. */
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    if (tks_track_find (&runtime->caps.at[cap].gc, range.start_ns, TRUE, &stretch)
        && stretch.start_ns < range.start_ns && n_before > 0
        && (n_before == runtime->collections.len
            || stretch.start_ns < collections[n_before].requested_ns))
      reach.start_ns = collections[n_before - 1].requested_ns;
  if (n_before < runtime->collections.len)
    reach.start_ns = MIN (reach.start_ns, collections[n_before].requested_ns);
  if (n_until < runtime->collections.len && collections[n_until].requested_ns <= range.end_ns)
    n_until++;
  if (n_until > 0)
    reach.end_ns = MAX (reach.end_ns, collections[n_until - 1].end_ns);
  return reach;
}

static void
find_span_edges (TksSliceEdges *self, const TksRun *run, TksSpan range)
{
  const TksUserSpans *spans = tks_run_get_user_spans (run);

  for (gsize i = 0; i < spans->spans.len; i++)
    {
      TksUserSpan span = tks_user_spans_get (spans, i);

      if (!span.is_closed || span.start_ns > range.end_ns || span.end_ns < range.start_ns)
        continue;
      if (span.start_ns < range.start_ns)
        tks_id_map_set (&self->of_spans, span.start_ns, TRUE);
      if (span.end_ns > range.end_ns)
        tks_id_map_set (&self->of_spans, span.end_ns, TRUE);
      self->last_span_ns = MAX (self->last_span_ns, span.end_ns);
    }
}

TksSliceEdges
tks_slice_edges_find (const TksRun *run, TksSpan range)
{
  TksSliceEdges self = { find_reach (&run->runtime, range) };

  find_span_edges (&self, run, range);
  return self;
}

void
tks_slice_write_header (const TksRun *run, TksSpan range, GString *log)
{
  TksCoverage coverage = { .lacks_start = run->runtime.lacks_start };

  tks_column_append (&coverage.edges_ns, range.start_ns);
  for (gsize i = 0; i < run->gaps.len && coverage.edges_ns.len < MAX_DECLARED_EDGES; i++)
    if (tks_span_overlap (run->gaps.at[i], range) > 0)
      {
        TksSpan gap = tks_span_clamp (run->gaps.at[i], range);

        tks_column_append (&coverage.edges_ns, gap.start_ns);
        tks_column_append (&coverage.edges_ns, gap.end_ns);
      }
  tks_column_append (&coverage.edges_ns, range.end_ns);
  tks_coverage_write_header (&coverage, run->events.blocks.at[0].block.types, log);
  tks_column_clear (&coverage.edges_ns);
}
