#include "analysis/runtime/tks-span-table.h"

#include "analysis/runtime/tks-span-nesting.h"

#include <glib/gi18n.h>

/* Of the closed spans of one name. */
typedef struct
{
  TksRanking durations;
  guint64 total_ns;
  guint64 gc_ns;
} NameSums;

typedef struct
{
  TksCacheEntry entry;
  TKS_COLUMN (NameSums) by_name;
  TksIndexColumn open;
  gsize n_messages;
  guint64 end_ns; /* Of the latest closed span, */
  guint64 gc_ns;  /* and all collecting until then, which a late block can add to. */
} Sums;

static void
clear_sums (gpointer data)
{
  Sums *self = data;

  for (gsize i = 0; i < self->by_name.len; i++)
    tks_ranking_clear (&self->by_name.at[i].durations);
  tks_column_clear (&self->by_name);
  tks_column_clear (&self->open);
}

static guint64
measure_gc_until (const TksSchedule *schedule, guint64 end_ns)
{
  TksTrackReader pauses = tks_track_read (&schedule->pauses);
  return tks_measure_collecting (&pauses, 0, end_ns);
}

static void
add_time (Sums *self, const TksUserSpan *span, TksSpan range, TksTrackReader *pauses)
{
  TksSpan part = tks_span_clamp ((TksSpan){ span->start_ns, span->end_ns }, range);
  NameSums *sums = &self->by_name.at[span->name];

  sums->total_ns += part.end_ns - part.start_ns;
  sums->gc_ns += tks_measure_collecting (pauses, part.start_ns, part.end_ns);
  self->end_ns = MAX (self->end_ns, part.end_ns);
}

/* Those that began before the range only add their time. */
static void
add_earlier_spans (Sums *self, const TksSchedule *schedule, TksSpan range)
{
  const TksUserSpans *all = schedule->user_spans;
  TksTrackReader pauses = tks_track_read (&schedule->pauses);
  gsize n_earlier = tks_user_spans_within (all, range).first;

  for (gsize i = 0; i < n_earlier; i++)
    {
      TksUserSpan span = tks_user_spans_get (all, i);

      if (span.is_closed && span.end_ns > range.start_ns)
        add_time (self, &span, range, &pauses);
    }
}

static void
add_span (Sums *self, const TksUserSpans *all, guint32 index, TksSpan range, TksTrackReader *pauses)
{
  TksUserSpan span = tks_user_spans_get (all, index);
  NameSums *sums = &self->by_name.at[span.name];

  if (!span.is_closed)
    {
      tks_column_append (&self->open, index);
      return;
    }
  tks_column_append (&sums->durations.amounts, span.end_ns - span.start_ns);
  add_time (self, &span, range, pauses);
}

static Sums *
take_sums (const TksSchedule *schedule, TksSpan range)
{
  static const TksCacheEntryKind kind = { sizeof (Sums), clear_sums };
  const TksUserSpans *all = schedule->user_spans;
  Sums *self = tks_cache_take (range.start_ns == 0 ? all->cache : NULL, &kind, &range,
                               sizeof range);

  if (self->n_messages > all->messages->len
      || self->gc_ns != measure_gc_until (schedule, self->end_ns))
    tks_cache_entry_start_over (self);

  TksRows fresh = tks_user_spans_among (
      all, tks_cache_entry_advance (self, all->messages, tks_rows_within (all->messages, range)));
  TksTrackReader pauses = tks_track_read (&schedule->pauses);
  gsize n_were_open = self->open.len;

  tks_column_pad (&self->by_name, all->names.len + 1, (NameSums){ 0 });
  self->open.len = 0;
  add_earlier_spans (self, schedule, range);
  for (gsize i = 0; i < n_were_open; i++)
    add_span (self, all, self->open.at[i], range, &pauses);
  for (gsize i = fresh.first; i < fresh.end; i++)
    add_span (self, all, (guint32) i, range, &pauses);
  self->n_messages = all->messages->len;
  self->gc_ns = measure_gc_until (schedule, self->end_ns);
  return self;
}

/* By name. */
static guint64 *
add_up_allocation (const TksSchedule *schedule, TksSpan range)
{
  const TksUserSpans *all = schedule->user_spans;
  TksRows rows = tks_user_spans_within (all, range);
  guint64 *sums = g_new0 (guint64, all->names.len + 1);

  for (gsize i = rows.first; i < rows.end && schedule->run->timing_markers.len > 0; i++)
    {
      TksUserSpan span = tks_user_spans_get (all, i);
      guint64 bytes = tks_span_measure_allocation (schedule->run, &span);

      sums[span.name] += bytes != TKS_UNKNOWN ? bytes : 0;
    }
  return sums;
}

/* By name. A span that closes late changes what lies within what, so these are added up afresh. */
static guint64 *
add_up_self (const TksUserSpans *all, TksSpan range)
{
  g_autofree guint32 *parents = tks_spans_nest (all);
  guint64 *sums = g_new0 (guint64, all->names.len + 1);

  tks_spans_add_self (all, parents, range, NULL, sums);
  return sums;
}

TksTable *
tks_span_table_new (const TksSchedule *schedule, TksSpan range)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Span"), TKS_CELL_TEXT },
    { "count", _ ("Count"), TKS_CELL_COUNT },
    { "total_ns", _ ("Total"), TKS_CELL_DURATION },
    { "gc_ns", _ ("GC Inside"), TKS_CELL_DURATION },
    { "median_ns", _ ("Median"), TKS_CELL_DURATION },
    /* Translators: the 90th percentile. */
    { "p90_ns", _ ("90th"), TKS_CELL_DURATION, .is_extra = TRUE },
    { "p99_ns", _ ("99th"), TKS_CELL_DURATION },
    { "max_ns", _ ("Longest"), TKS_CELL_DURATION },
    { "unclosed", _ ("Unclosed"), TKS_CELL_COUNT, .is_extra = TRUE },
    { "self_ns", _ ("Self"), TKS_CELL_DURATION },
    { "allocated_bytes", schedule->run->timing_markers.len > 0 ? _ ("Allocated") : NULL,
      TKS_CELL_BYTES },
  };
  const TksUserSpans *all = schedule->user_spans;
  TksTable *table = tks_table_new (schedule->run, columns, G_N_ELEMENTS (columns));
  TksSpan within = schedule->run->is_slice ? tks_run_cover (schedule->run, range) : range;
  Sums *self = take_sums (schedule, within);
  g_autofree guint64 *self_ns = add_up_self (all, within);
  g_autofree guint64 *allocated_bytes = add_up_allocation (schedule, within);
  g_autofree guint64 *n_unclosed = g_new0 (guint64, all->names.len + 1);

  for (gsize i = 0; i < self->open.len; i++)
    n_unclosed[tks_user_spans_get (all, self->open.at[i]).name]++;
  for (guint32 i = 0; i < all->names.len; i++)
    {
      NameSums *sums = &self->by_name.at[i];
      TksSpread spread = tks_spread_of_ranking (&sums->durations, sums->total_ns);

      if (spread.count + n_unclosed[i] + sums->total_ns > 0)
        tks_table_add_row (table, i,
                           (TksCell[]){
                               tks_table_take_text (table, g_strdup (all->names.at[i].text)),
                               TKS_AMOUNT (spread.count),
                               TKS_AMOUNT (spread.total_ns),
                               TKS_AMOUNT (schedule->pauses.len > 0 ? sums->gc_ns : TKS_UNKNOWN),
                               TKS_AMOUNT (spread.median_ns),
                               TKS_AMOUNT (spread.p90_ns),
                               TKS_AMOUNT (spread.p99_ns),
                               TKS_AMOUNT (spread.max_ns),
                               TKS_AMOUNT (n_unclosed[i]),
                               TKS_AMOUNT (self_ns[i]),
                               tks_cell_unless_zero (allocated_bytes[i]),
                           });
    }
  tks_cache_put_back (self);
  tks_table_set_order (table, "total_ns");
  return table;
}

TksAmountColumn
tks_span_durations (const TksUserSpans *spans, guint32 name, TksSpan range)
{
  TksRows rows = tks_user_spans_within (spans, range);
  TksAmountColumn durations = { 0 };

  for (gsize i = rows.first; i < rows.end; i++)
    {
      TksUserSpan span = tks_user_spans_get (spans, i);

      if (span.name == name && span.is_closed)
        tks_column_append (&durations, span.end_ns - span.start_ns);
    }
  return durations;
}
