#include "analysis/runtime/tks-span-nesting.h"
#include "analysis/runtime/tks-span-table.h"

#include <glib/gi18n.h>

typedef struct
{
  guint64 shortness; /* As wide as a time, so that the longest sorts first as one. */
  guint32 index;
} Candidate;

typedef TKS_COLUMN (Candidate) Candidates;

typedef struct
{
  guint64 running_ns;
  guint64 gc_ns;
  guint64 ready_ns;
  guint64 blocked_ns;
} Split;

/* A collection stops every thread, so its time is taken out of whatever state that was in. */
static Split
split (const TksSchedule *schedule, const TksUserSpan *span)
{
  TksSpan whole = { span->start_ns, span->end_ns };
  TksTrackReader pauses = tks_track_read (&schedule->pauses);
  Split parts = { TKS_UNKNOWN, tks_measure_collecting (&pauses, whole.start_ns, whole.end_ns),
                  TKS_UNKNOWN, TKS_UNKNOWN };
  gsize index = tks_column_count_before (&schedule->threads.by_id, span->thread);
  guint64 totals[TKS_MAX_STATES];

  if (index == schedule->threads.by_id.len || schedule->threads.by_id.at[index].id != span->thread)
    return parts;

  TksTrackReader states = tks_track_read (&schedule->threads.by_id.at[index].track);
  tks_track_measure (states.track, whole, totals);
  for (; !pauses.is_done && pauses.stretch.start_ns < whole.end_ns; tks_track_reader_next (&pauses))
    {
      TksSpan pause = tks_span_clamp ((TksSpan){ pauses.stretch.start_ns, pauses.stretch.end_ns },
                                      whole);
      guint64 before[TKS_MAX_STATES];
      guint64 after[TKS_MAX_STATES];

      if (pauses.stretch.state == TKS_PAUSE_WAITING)
        continue;
      tks_track_reader_total (&states, pause.start_ns, before);
      tks_track_reader_total (&states, pause.end_ns, after);
      for (guint state = TKS_THREAD_RUNNING; state <= TKS_THREAD_READY; state++)
        totals[state] -= after[state] - before[state];
    }
  parts.running_ns = totals[TKS_THREAD_RUNNING];
  parts.ready_ns = totals[TKS_THREAD_READY];
  parts.blocked_ns = whole.end_ns - whole.start_ns - parts.running_ns - parts.gc_ns
                     - parts.ready_ns;
  return parts;
}

static void
add_row (TksTable *table, const TksSchedule *schedule, guint32 index)
{
  const TksUserSpans *all = schedule->user_spans;
  TksUserSpan span = tks_user_spans_get (all, index);
  Split parts = split (schedule, &span);

  tks_table_add_row (
      table, index,
      (TksCell[]){
          tks_table_take_text (table, g_strdup (all->names.at[span.name].text)),
          TKS_AMOUNT (span.start_ns),
          TKS_AMOUNT (span.end_ns - span.start_ns),
          TKS_AMOUNT (parts.running_ns),
          TKS_AMOUNT (schedule->pauses.len > 0 ? parts.gc_ns : TKS_UNKNOWN),
          TKS_AMOUNT (parts.ready_ns),
          TKS_AMOUNT (parts.blocked_ns),
          tks_cell_unless_zero (span.thread),
          tks_table_take_text (
              table, g_strdup (span.module != TKS_NONE ? all->modules.at[span.module] : NULL)),
          TKS_AMOUNT (tks_span_measure_allocation (schedule->run, &span)),
          TKS_TEXT (tks_runtime_get_thread_label (&schedule->run->runtime, span.thread)),
      });
}

static void
keep_longest (Candidates *candidates)
{
  tks_column_sort_by_time (candidates);
  candidates->len = MIN (candidates->len, TKS_MAX_SLOWEST);
}

TksTable *
tks_slowest_span_table_new (const TksSchedule *schedule, TksSpan range, guint32 name,
                            TksLengths lengths)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Span"), TKS_CELL_TEXT },
    { "time_ns", _ ("At"), TKS_CELL_INSTANT },
    { "duration_ns", _ ("Duration"), TKS_CELL_DURATION },
    { "running_ns", _ ("Running"), TKS_CELL_DURATION },
    { "gc_ns", _ ("GC"), TKS_CELL_DURATION },
    { "ready_ns", _ ("Ready"), TKS_CELL_DURATION },
    { "blocked_ns", _ ("Blocked"), TKS_CELL_DURATION },
    { "thread", _ ("Thread"), TKS_CELL_ID },
    { "module", _ ("Module"), TKS_CELL_TEXT, .is_extra = TRUE },
    { "allocated_bytes", _ ("Allocated"), TKS_CELL_BYTES, .is_extra = TRUE },
    { "label", _ ("Label"), TKS_CELL_TEXT, .is_extra = TRUE },
  };
  TksTable *table = tks_table_new (schedule->run, columns, G_N_ELEMENTS (columns));
  TksRows rows = tks_user_spans_within (schedule->user_spans, range);
  Candidates candidates = { 0 };
  guint64 min_ns = 0;

  for (guint32 i = (guint32) rows.first; i < rows.end; i++)
    {
      TksUserSpan span = tks_user_spans_get (schedule->user_spans, i);
      guint64 length_ns = span.end_ns - span.start_ns;

      if (!span.is_closed || (name != TKS_NONE && span.name != name) || length_ns < min_ns
          || !tks_lengths_have (lengths, length_ns))
        continue;
      tks_column_append (&candidates, (Candidate){ G_MAXUINT64 - length_ns, i });
      if (candidates.len < 2UL * TKS_MAX_SLOWEST)
        continue;
      keep_longest (&candidates);
      min_ns = G_MAXUINT64 - tks_column_last (&candidates)->shortness;
    }
  keep_longest (&candidates);
  tks_column_foreach (candidate, &candidates)
    add_row (table, schedule, candidate->index);
  tks_column_clear (&candidates);
  tks_table_set_order (table, "duration_ns");
  return table;
}
