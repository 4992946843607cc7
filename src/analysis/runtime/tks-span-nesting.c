#include "analysis/runtime/tks-span-nesting.h"

#include "analysis/shapes/tks-cell.h"
#include "model/tks-span-message.h"

/* Other threads can write between a message and its counter, but only a few. */
#define MAX_MARKERS_BETWEEN 64

guint32 *
tks_spans_nest (const TksUserSpans *spans)
{
  guint32 *parents = g_new (guint32, spans->spans.len + 1);
  g_auto (TksIdMap) latest = { 0 };

  for (guint32 i = 0; i < spans->spans.len; i++)
    {
      TksUserSpan span = tks_user_spans_get (spans, i);
      guint32 outer = span.is_closed ? tks_id_map_lookup (&latest, span.thread) : TKS_NONE;

      while (outer < i
             && tks_user_spans_get (spans, outer).end_ns < MAX (span.end_ns, span.start_ns + 1))
        outer = parents[outer];
      parents[i] = outer;
      if (span.is_closed)
        tks_id_map_set (&latest, span.thread, i);
    }
  return parents;
}

void
tks_spans_add_self (const TksUserSpans *spans, const guint32 *parents, TksSpan range,
                    const guint32 *groups, guint64 *sums)
{
  gsize n_spans = tks_user_spans_within (spans, range).end;
  /* Spans inside one can overlap each other. This has the one that ends last, or 0. */
  g_autofree guint32 *last_inside = g_new0 (guint32, n_spans + 1);

  for (guint32 i = 0; i < n_spans; i++)
    {
      TksUserSpan span = tks_user_spans_get (spans, i);
      guint32 parent = parents[i];

      if (span.is_closed)
        sums[groups != NULL ? groups[i] : span.name] += tks_span_overlap (
            (TksSpan){ span.start_ns, span.end_ns }, range);
      if (parent == TKS_NONE)
        continue;

      guint64 covered_ns = last_inside[parent] > 0
                               ? tks_user_spans_get (spans, last_inside[parent]).end_ns
                               : 0;
      if (span.end_ns <= covered_ns)
        continue;
      sums[groups != NULL ? groups[parent] : tks_user_spans_get (spans, parent).name] -=
          tks_span_overlap ((TksSpan){ MAX (span.start_ns, covered_ns), span.end_ns }, range);
      last_inside[parent] = i;
    }
}

/* GHC writes it right after each message. It counts down. */
static gboolean
read_counter (const TksRun *run, guint64 time_ns, guint32 thread, gint64 *counter)
{
  const TksMarkers *markers = &run->timing_markers;
  gsize first = tks_column_count_before (markers, time_ns);

  if (run->is_slice && (time_ns < run->first_ns || time_ns > run->last_ns))
    return FALSE;
  for (gsize i = first; i < MIN (markers->len, first + MAX_MARKERS_BETWEEN); i++)
    if (markers->at[i].thread == thread && g_str_has_prefix (markers->at[i].text, TKS_GHC_ALLOCS))
      return g_ascii_string_to_signed (markers->at[i].text + strlen (TKS_GHC_ALLOCS), 10,
                                       G_MININT64 / 2, G_MAXINT64 / 2, counter, NULL);
  return FALSE;
}

guint64
tks_span_measure_allocation (const TksRun *run, const TksUserSpan *span)
{
  gint64 before;
  gint64 after;

  return run->timing_markers.len > 0 && span->is_closed
                 && read_counter (run, span->start_ns, span->thread, &before)
                 && read_counter (run, span->end_ns, span->thread, &after) && after <= before
             ? (guint64) (before - after)
             : TKS_UNKNOWN;
}
