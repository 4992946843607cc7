/* A range of a log as a small log of its own. Events are copied as they are. What the range needs
 * from outside it comes along: the definitions that it uses, stamped with its own ends; each
 * capability's last running totals; and the whole of a run, a census, a span or a collection at its
 * edge. Its header declares the range, so that all this is read as it is in the whole log. */
#include "base/tks-error.h"
#include "eventlog/tks-encode.h"
#include "eventlog/tks-event-names.h"
#include "eventlog/tks-recorded.h"
#include "export/tks-export.h"
#include "export/tks-slice-edges.h"
#include "import/eventlog/tks-stack-messages.h"

#include <glib/gi18n.h>

#define MAX_BLOCK_BYTES ((gsize) 1024 * 1024)
#define NS_PER_S 1000000000

typedef enum
{
  THREADS,
  COST_CENTRES,
  INFO_TABLES,
  COUNTERS,
  N_ID_SPACES,
} IdSpace;

/* An event that is set aside. */
typedef struct
{
  guint64 time_ns;
  GBytes *bytes;
} Copy;

typedef TKS_COLUMN (Copy) Copies;

/* What a capability's events before the range leave for it. */
enum
{
  LAST_RUN,
  LAST_ALLOCATION,
  LAST_SPARKS,
  N_LEFT_OVERS,
};

typedef struct
{
  Copy left_overs[N_LEFT_OVERS];
  gboolean has_begun;
  gboolean is_running;
  gboolean is_collecting;
  gboolean keeps_collection;
} Cap;

typedef struct
{
  const TksRun *run;
  TksSpan range;
  gboolean shows_arguments;
  TksSliceEdges edges;
  GString *text; /* NULL in the first pass, which only finds out what is used. */
  TksIdMap used[N_ID_SPACES];
  Copies definitions;
  gsize n_kept;

  TKS_COLUMN (Cap) caps;
  gboolean keeps_census;
  TksIdMap open_samples; /* By thread: whether its stack in pieces is kept, or TKS_NONE. */

  TksByteColumn block;
  TksSpan block_times;
  TksBuffer source; /* Of the events in the block. Its times tell how long the flushes took. */
  guint16 block_cap;
} Slicer;

static void
end_block (Slicer *self)
{
  if (self->block.len == 0)
    return;
  if (self->source.closed_ns < TKS_LATEST_NS && self->run->gaps.len == 0)
    self->block_times = (TksSpan){ MIN (self->block_times.start_ns, self->source.opened_ns),
                                   MAX (self->block_times.end_ns, self->source.closed_ns) };
  tks_put_block (self->text, self->block_cap, self->block_times.start_ns, self->block_times.end_ns,
                 self->block.at, self->block.len);
  self->block.len = 0;
}

static void
append_event (Slicer *self, guint16 cap, const guint8 *bytes, gsize length)
{
  guint64 time_ns = tks_read_u64 (bytes + 2);

  if (self->text == NULL)
    return;
  if (cap != self->block_cap || self->block.len > MAX_BLOCK_BYTES)
    end_block (self);
  self->block_times = self->block.len == 0 ? (TksSpan){ time_ns, time_ns }
                                           : (TksSpan){ MIN (self->block_times.start_ns, time_ns),
                                                        MAX (self->block_times.end_ns, time_ns) };
  self->block_cap = cap;
  tks_byte_column_append (&self->block, bytes, length);
}

static void
write_event (Slicer *self, guint16 cap, const guint8 *bytes, gsize length)
{
  if (self->shows_arguments || tks_read_u16 (bytes) != TKS_EVENT_PROGRAM_ARGS)
    {
      append_event (self, cap, bytes, length);
      return;
    }

  g_auto (GStrv) arguments = tks_program_list_public_arguments (&self->run->program);
  g_autoptr (GString) words = g_string_new (NULL);
  g_autoptr (GString) event = g_string_new (NULL);
  for (GStrv word = arguments; *word != NULL; word++)
    g_string_append_len (words, *word, (gssize) strlen (*word) + 1);
  tks_put_event (event, TKS_EVENT_PROGRAM_ARGS, tks_read_u64 (bytes + 2),
                 (TksValue[]){ { 0 }, { 0, (const guint8 *) words->str, words->len } });
  append_event (self, cap, (const guint8 *) event->str, event->len);
}

static gsize
size_of (const TksEvent *event)
{
  return (gsize) (event->payload + event->length - tks_event_get_start (event));
}

static Copy
copy_of (const TksEvent *event)
{
  return (Copy){ event->time_ns, g_bytes_new (tks_event_get_start (event), size_of (event)) };
}

static void
use (Slicer *self, IdSpace space, guint64 id)
{
  tks_id_map_set (&self->used[space], id, TRUE);
}

static gboolean
is_used (const Slicer *self, IdSpace space, guint64 id)
{
  return tks_id_map_lookup (&self->used[space], id) != TKS_NONE;
}

static guint16
stack_tag_of (const TksEvent *event)
{
  return event->id == TKS_EVENT_USER_BINARY_MSG && event->length >= TKS_PIECE_PREFIX_BYTES
             ? tks_read_u16 (event->payload)
             : 0;
}

static gboolean
is_stack_piece (const TksEvent *event)
{
  return stack_tag_of (event) == TKS_STACK_LAST_PIECE
         || stack_tag_of (event) == TKS_STACK_EARLIER_PIECE;
}

static TksCursor
open_entries (const TksEvent *piece)
{
  TksCursor entries = tks_cursor_over (piece->payload, piece->length);

  tks_cursor_take (&entries, tks_stack_piece_measure_prefix (entries));
  return entries;
}

static guint32
thread_of (const TksEvent *piece)
{
  return tks_read_u32 (open_entries (piece).at - 6);
}

static void
note_stack_piece (Slicer *self, const TksEvent *event)
{
  TksCursor entries = open_entries (event);

  use (self, THREADS, thread_of (event));
  while (tks_cursor_remaining (&entries) > 0 && !entries.overrun)
    {
      guint64 tag = tks_cursor_read (&entries, 1);
      guint64 id = tks_cursor_read (&entries, 8);

      if (tag == TKS_ENTRY_INFO_TABLE)
        use (self, INFO_TABLES, id);
      if (tag == TKS_ENTRY_PLACED && self->run->stack_facts.dialect == TKS_DIALECT_B)
        tks_cursor_take (&entries, 8);
    }
}

static void
note_uses (Slicer *self, const TksEvent *event)
{
  if (event->type->extent == TKS_EXTENT_STACK)
    for (gsize i = event->type->size; i < event->length; i += 4)
      use (self, COST_CENTRES, tks_read_u32 (event->payload + i));
  else if (event->type->extent == TKS_EXTENT_LABEL)
    use (self, INFO_TABLES,
         g_ascii_strtoull ((const char *) event->payload + event->type->size - 1, NULL, 16));
  else if (event->id == TKS_EVENT_TICKY_COUNTER_SAMPLE)
    use (self, COUNTERS, tks_read_u64 (event->payload));
  else if (event->id == TKS_EVENT_TICKY_COUNTER_DEF)
    use (self, INFO_TABLES, tks_event_get (event, "info").number);
  else if (event->id <= TKS_EVENT_THREAD_WAKEUP && event->length >= 4)
    use (self, THREADS, tks_read_u32 (event->payload));
  else if (event->id == TKS_EVENT_RECORDED_SAMPLE)
    use (self, THREADS, tks_event_get (event, "thread").number);
  else if (event->id == TKS_EVENT_RECORDED_FRAME)
    use (self, INFO_TABLES, tks_event_get (event, "info").number);
  else if (is_stack_piece (event))
    note_stack_piece (self, event);
}

static gboolean
is_needed (const Slicer *self, const TksEvent *event)
{
  switch (event->id)
    {
    case TKS_EVENT_THREAD_LABEL:
      return is_used (self, THREADS, tks_read_u32 (event->payload));
    case TKS_EVENT_HEAP_PROF_COST_CENTRE:
      return is_used (self, COST_CENTRES, tks_read_u32 (event->payload));
    case TKS_EVENT_IPE:
      return is_used (self, INFO_TABLES, tks_read_u64 (event->payload));
    case TKS_EVENT_TICKY_COUNTER_DEF:
      return is_used (self, COUNTERS, tks_read_u64 (event->payload));
    case TKS_EVENT_USER_BINARY_MSG:
      return stack_tag_of (event) == TKS_STACK_STRING || stack_tag_of (event) == TKS_STACK_LOCATION;
    case TKS_EVENT_STARTUP:
    case TKS_EVENT_CAPSET_CREATE:
    case TKS_EVENT_CAPSET_ASSIGN_CAP:
    case TKS_EVENT_RTS_IDENTIFIER:
    case TKS_EVENT_PROGRAM_ARGS:
    case TKS_EVENT_WALL_CLOCK_TIME:
    case TKS_EVENT_CAP_CREATE:
    case TKS_EVENT_HEAP_INFO_GHC:
    case TKS_EVENT_HEAP_PROF_BEGIN:
    case TKS_EVENT_PROF_BEGIN:
      return TRUE;
    default:
      return FALSE;
    }
}

/* The wall clock moves with its stamp, so that the program's start stays where it was. */
static void
write_definition (Slicer *self, const Copy *copy)
{
  guint64 time_ns = CLAMP (copy->time_ns, self->range.start_ns, self->range.end_ns);
  const guint8 *bytes = g_bytes_get_data (copy->bytes, NULL);
  g_autoptr (GString) event = g_string_new_len ((const char *) bytes, 2);

  tks_put_big_endian (event, time_ns, 8);
  if (tks_read_u16 (bytes) == TKS_EVENT_WALL_CLOCK_TIME)
    {
      const guint8 *payload = bytes + TKS_EVENT_PREFIX_BYTES;
      guint64 now_ns = tks_read_u64 (payload + 4) * NS_PER_S + tks_read_u32 (payload + 12) + time_ns
                       - copy->time_ns;

      tks_put_big_endian (event, tks_read_u32 (payload), 4);
      tks_put_big_endian (event, now_ns / NS_PER_S, 8);
      tks_put_big_endian (event, now_ns % NS_PER_S, 4);
    }
  g_string_append_len (event, (const char *) bytes + event->len,
                       (gssize) (g_bytes_get_size (copy->bytes) - event->len));
  write_event (self, TKS_NO_CAP, (const guint8 *) event->str, event->len);
}

static gboolean
is_within (const Slicer *self, guint64 time_ns)
{
  return time_ns >= self->range.start_ns && time_ns <= self->range.end_ns;
}

/* A census that the loader dropped as torn must not come back as a whole one. */
static gboolean
keeps_census_event (Slicer *self, const TksEvent *event)
{
  if (event->id == TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN
      || event->id == TKS_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN)
    {
      guint64 time_ns = event->id == TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN
                            ? event->time_ns
                            : MIN (tks_event_get (event, "sample_time").number, event->time_ns);
      TksRows rows = tks_rows_within (&self->run->heap.censuses, ((TksSpan){ time_ns, time_ns }));

      self->keeps_census = is_within (self, time_ns) && rows.end > rows.first;
    }

  gboolean keeps = self->keeps_census;
  self->keeps_census &= event->id != TKS_EVENT_HEAP_PROF_SAMPLE_END;
  return keeps;
}

static gboolean
keeps_stack_piece (Slicer *self, const TksEvent *event)
{
  guint32 thread = thread_of (event);
  guint32 verdict = tks_id_map_lookup (&self->open_samples, thread);
  gboolean keeps = verdict <= TRUE ? (gboolean) verdict : is_within (self, event->time_ns);

  tks_id_map_set (&self->open_samples, thread,
                  stack_tag_of (event) == TKS_STACK_LAST_PIECE ? TRUE + 1 : (guint32) keeps);
  return keeps;
}

static void
clear_left_overs (Cap *cap)
{
  for (gsize i = 0; i < N_LEFT_OVERS; i++)
    g_clear_pointer (&cap->left_overs[i].bytes, g_bytes_unref);
}

static void
begin_cap (Slicer *self, Cap *cap, guint16 number)
{
  cap->has_begun = TRUE;
  cap->is_running |= cap->left_overs[LAST_RUN].bytes != NULL;
  tks_items_sort_by_time (cap->left_overs, N_LEFT_OVERS, sizeof (Copy));
  for (gsize i = 0; i < N_LEFT_OVERS; i++)
    if (cap->left_overs[i].bytes != NULL)
      write_event (self, number, g_bytes_get_data (cap->left_overs[i].bytes, NULL),
                   g_bytes_get_size (cap->left_overs[i].bytes));
  clear_left_overs (cap);
}

static void
leave_over (Cap *cap, const TksEvent *event)
{
  Copy *slot = NULL;

  if (event->id == TKS_EVENT_RUN_THREAD || event->id == TKS_EVENT_STOP_THREAD)
    slot = &cap->left_overs[LAST_RUN];
  else if (event->id == TKS_EVENT_HEAP_ALLOCATED)
    slot = &cap->left_overs[LAST_ALLOCATION];
  else if (event->id == TKS_EVENT_SPARK_COUNTERS)
    slot = &cap->left_overs[LAST_SPARKS];

  if (slot == NULL)
    return;
  g_clear_pointer (&slot->bytes, g_bytes_unref);
  if (event->id != TKS_EVENT_STOP_THREAD)
    *slot = copy_of (event);
}

static gboolean
is_span_edge (const Slicer *self, const TksEvent *event)
{
  return (event->id == TKS_EVENT_USER_MSG || event->id == TKS_EVENT_USER_BINARY_MSG)
         && tks_id_map_lookup (&self->edges.of_spans, event->time_ns) != TKS_NONE;
}

/* Spans pair up by thread, which only the run around a message tells. */
static void
bring_run (Slicer *self, Cap *cap, guint16 number)
{
  g_autoptr (GBytes) run = g_steal_pointer (&cap->left_overs[LAST_RUN].bytes);

  if (run == NULL)
    return;
  write_event (self, number, g_bytes_get_data (run, NULL), g_bytes_get_size (run));
  cap->is_running = TRUE;
}

static gboolean
keeps_cap_event (Slicer *self, const TksEvent *event)
{
  TksSpan range = tks_event_is_of_schedule (event->id) ? self->edges.reach : self->range;
  gboolean keeps = event->time_ns >= range.start_ns && event->time_ns <= range.end_ns;

  tks_column_pad (&self->caps, (gsize) event->cap + 1, (Cap){ 0 });

  Cap *cap = &self->caps.at[event->cap];
  if (!cap->has_begun && event->time_ns >= self->edges.reach.start_ns)
    begin_cap (self, cap, event->cap);
  else if (!cap->has_begun || (!keeps && event->time_ns <= self->edges.last_span_ns))
    leave_over (cap, event);
  if (is_span_edge (self, event))
    bring_run (self, cap, event->cap);

  if (event->id == TKS_EVENT_GC_START)
    cap->keeps_collection = keeps;
  if ((cap->is_collecting || event->id == TKS_EVENT_GC_START)
      && event->id != TKS_EVENT_HEAP_ALLOCATED)
    keeps = cap->keeps_collection || (keeps && !tks_event_is_of_schedule (event->id));
  keeps |= event->id == TKS_EVENT_STOP_THREAD && cap->is_running;
  if (event->id == TKS_EVENT_GC_START || event->id == TKS_EVENT_GC_END)
    cap->is_collecting = event->id == TKS_EVENT_GC_START;
  if (event->id == TKS_EVENT_RUN_THREAD || event->id == TKS_EVENT_STOP_THREAD)
    cap->is_running = keeps && event->id == TKS_EVENT_RUN_THREAD;
  return keeps;
}

static gboolean
keeps_event (Slicer *self, const TksEvent *event)
{
  gboolean can_be_rewritten = event->id == TKS_EVENT_PROGRAM_ARGS && tks_event_is_known (event);

  if (event->id == TKS_EVENT_PROGRAM_ENV
      || (tks_event_has_arguments (event) && !can_be_rewritten && !self->shows_arguments))
    return FALSE;
  if (!tks_event_is_known (event))
    return is_within (self, event->time_ns);
  if (event->id >= TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN
      && event->id <= TKS_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN)
    return keeps_census_event (self, event);

  /* A recording defines each stack by those before it. Its totals are of the whole run. */
  if (event->id == TKS_EVENT_RECORDING_END)
    return is_within (self, 0) && is_within (self, event->time_ns);
  if (tks_event_is_recorded (event->id) && event->id != TKS_EVENT_RECORDED_SAMPLE)
    return event->time_ns <= self->range.end_ns;

  gboolean keeps = event->cap != TKS_NO_CAP ? keeps_cap_event (self, event)
                                            : is_within (self, event->time_ns);

  /* The phases of the non-moving collector nest, and are few. */
  keeps |= event->id >= TKS_EVENT_CONC_MARK_BEGIN && event->id <= TKS_EVENT_CONC_SWEEP_END;
  keeps |= is_span_edge (self, event);
  return is_stack_piece (event) ? keeps_stack_piece (self, event) : keeps;
}

static void
take_event (Slicer *self, const TksEvent *event)
{
  gboolean keeps = keeps_event (self, event);

  self->n_kept += keeps
                  && (event->id < TKS_EVENT_CONC_MARK_BEGIN || is_within (self, event->time_ns));
  if (keeps)
    write_event (self, event->cap, tks_event_get_start (event), size_of (event));
  if (!tks_event_is_known (event))
    return;
  if (self->text == NULL && (keeps || event->id == TKS_EVENT_TICKY_COUNTER_DEF))
    note_uses (self, event);
  else if (self->text != NULL && !keeps && is_needed (self, event))
    tks_column_append (&self->definitions, copy_of (event));
}

static int
compare_offsets (const void *a, const void *b)
{
  return TKS_COMPARE (((const TksIndexedBlock *) a)->block.offset,
                      ((const TksIndexedBlock *) b)->block.offset);
}

static void
forget_place (Slicer *self)
{
  for (gsize i = 0; i < self->caps.len; i++)
    clear_left_overs (&self->caps.at[i]);
  tks_column_clear (&self->caps);
  tks_id_map_clear (&self->open_samples);
  self->keeps_census = FALSE;
}

/* In file order, in which alone censuses and collections are in one piece. */
static gboolean
walk_log (Slicer *self, TksOutput *output, GError **error)
{
  const TksEventIndex *index = &self->run->events;
  g_autofree TksIndexedBlock *blocks = g_memdup2 (index->blocks.at,
                                                  index->blocks.len * sizeof *blocks);
  TksByteColumn bytes = { 0 };
  gboolean is_read = TRUE;
  TksEvent event;
  TksStep step;

  qsort (blocks, index->blocks.len, sizeof *blocks, compare_offsets);
  for (gsize i = 0; i < index->blocks.len && is_read; i++)
    {
      is_read = tks_event_index_read_block (index, &blocks[i], &bytes, error)
                && tks_output_flush (output, error);

      TksWalk walk = tks_walk_over (&blocks[i].block, bytes.at);
      self->source = walk.buffer;
      while (is_read && (step = tks_walk_next (&walk, &event)) != TKS_STEP_DONE)
        if (step == TKS_STEP_EVENT)
          take_event (self, &event);
        else
          self->keeps_census &= event.cap != TKS_NO_CAP;
      end_block (self);
    }
  self->source = TKS_NO_BUFFER;
  tks_column_clear (&bytes);
  forget_place (self);
  return is_read;
}

static gboolean
check_headers (const TksEventIndex *index, GError **error)
{
  for (gsize i = 0; i < index->blocks.len; i++)
    if (!g_bytes_equal (index->blocks.at[i].block.types->header,
                        index->blocks.at[0].block.types->header))
      return tks_fail (
          error, TKS_ERROR_NO_DATA, "%s",
          _ ("This file joins the logs of different runtimes, so no one log can be cut from it"));
  return TRUE;
}

/* Definitions come last, as those of a short run do. */
static gboolean
write_log (Slicer *self, TksOutput *output, GError **error)
{
  self->text = tks_output_get_buffer (output);
  tks_slice_write_header (self->run, self->range, self->text);
  if (!walk_log (self, output, error))
    return FALSE;
  tks_column_sort_by_time (&self->definitions);
  for (gsize i = 0; i < self->definitions.len; i++)
    write_definition (self, &self->definitions.at[i]);
  end_block (self);
  tks_put_big_endian (self->text, TKS_EVENT_END_OF_LOG, 2);
  return TRUE;
}

gboolean
tks_write_slice (const TksView *view, TksOutput *output, GError **error)
{
  const TksRun *run = view->run;
  TksSpan range = tks_run_cover (run, view->range);
  Slicer self = { run, range, view->output->shows_arguments, tks_slice_edges_find (run, range) };
  gboolean is_written =
      check_headers (&run->events, error) && walk_log (&self, output, error)
      && (self.n_kept > 0
          || tks_fail (error, TKS_ERROR_NO_DATA, "%s", _ ("No event is within the range")))
      && write_log (&self, output, error);

  for (gsize i = 0; i < self.definitions.len; i++)
    g_bytes_unref (self.definitions.at[i].bytes);
  for (gsize i = 0; i < N_ID_SPACES; i++)
    tks_id_map_clear (&self.used[i]);
  tks_id_map_clear (&self.edges.of_spans);
  tks_column_clear (&self.definitions);
  tks_column_clear (&self.block);
  return is_written;
}
