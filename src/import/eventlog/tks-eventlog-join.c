#include "import/eventlog/tks-eventlog-join.h"

#include "eventlog/tks-coverage.h"
#include "import/eventlog/tks-figure-check.h"
#include "import/eventlog/tks-program-import.h"

#include <glib/gi18n.h>

/* A runtime writes its first event within a millisecond or so. */
#define MAX_START_NS 5000000

void
tks_join_init (TksJoin *self, TksRun *run)
{
  *self = (TksJoin){ run,
                     run->strings,
                     .damage.run = run,
                     .cost_centres.run = run,
                     .recording.run = run,
                     .ticky.run = run };
  tks_heap_import_init (&self->heap, run);
  tks_runtime_import_init (&self->runtime, &run->runtime);
}

static guint64
offset_of (const TksDecoder *decoder, const TksEvent *event)
{
  return decoder->batch.offset + (gsize) (tks_event_get_start (event) - decoder->batch.bytes.at);
}

static void
join_event (TksJoin *self, TksDecoder *decoder, const TksEvent *event, guint32 detail)
{
  switch (event->id)
    {

    case TKS_EVENT_HEAP_PROF_BEGIN:
    case TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN:
    case TKS_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN:
    case TKS_EVENT_HEAP_PROF_SAMPLE_END:
      tks_heap_import_event (&self->heap, event);
      break;
    case TKS_EVENT_HEAP_PROF_COST_CENTRE:
      tks_cost_centre_import_define (&self->cost_centres, event);
      break;
    case TKS_EVENT_PROF_BEGIN:
      self->run->cost_centres->interval_ns = tks_event_get (event, "interval_ns").number;
      break;

    case TKS_EVENT_TICKY_COUNTER_DEF:
    case TKS_EVENT_TICKY_COUNTER_SAMPLE:
      tks_ticky_import_event (&self->ticky, event);
      break;
    case TKS_EVENT_IPE:
      tks_info_tables_add (&self->run->info_tables, event);
      break;
    default:
      if (tks_event_is_recorded (event->id))
        tks_recording_import_event (&self->recording, event, offset_of (decoder, event));
      else if (event->id == TKS_EVENT_USER_BINARY_MSG && !tks_event_is_of_otel (event))
        tks_stack_messages_add (&self->stack_messages, event, offset_of (decoder, event));
      else if (!tks_runtime_import_event (&self->runtime, event))
        tks_program_import_event (self->run, &self->recent_messages, event,
                                  detail != TKS_NONE
                                      ? detail
                                      : tks_runtime_import_get_thread (&self->runtime, event->cap));
    }
}

/* What was open when bytes were lost cannot be completed by what follows them. */
static void
join_loss (TksJoin *self, TksLoss loss)
{
  if (loss.kind != TKS_LOSS_TEAR)
    tks_runtime_import_interrupt (&self->runtime,
                                  loss.kind == TKS_LOSS_REST_OF_BLOCK ? loss.cap : TKS_NO_CAP);
  if (loss.kind != TKS_LOSS_REST_OF_BLOCK)
    loss.dropped_census = tks_census_builder_drop (&self->heap.censuses);
  tks_damage_log_add (&self->damage, loss);
}

static void
join_end_of_log (TksJoin *self)
{
  /* A stream that was stopped and saved can end within a census. */
  if (self->heap.ends_censuses || self->is_in_cut_block)
    tks_census_builder_drop (&self->heap.censuses);
  tks_census_builder_close (&self->heap.censuses);
  tks_runtime_import_interrupt (&self->runtime, TKS_NO_CAP);
  self->damage.has_ended = TRUE;
}

static void
join_samples (TksJoin *self, TksDecoder *decoder, const TksDecodedItem *item)
{
  TksRows rows = { item->position, (gsize) item->position + item->length };

  if (item->id == TKS_DECODED_TIME_SAMPLES)
    tks_cost_centre_import_samples (&self->cost_centres, decoder, rows);
  else
    tks_heap_import_samples (&self->heap, decoder, rows, &self->cost_centres);
  if (item->cap == TKS_NO_CAP)
    self->damage.sound_ns = item->time_ns;
}

static void
join_item (TksJoin *self, TksDecoder *decoder, const TksEventTypes *types,
           const TksDecodedItem *item)
{
  if (G_LIKELY (item->id < TKS_N_KNOWN_IDS))
    {
      TksEvent event = { item->time_ns,
                         decoder->batch.bytes.at + item->position,
                         tks_event_types_get (types, item->id),
                         item->length,
                         item->id,
                         item->cap };
      join_event (self, decoder, &event, item->detail);
      if (item->cap == TKS_NO_CAP)
        self->damage.sound_ns = item->time_ns;
    }
  else if (item->id == TKS_DECODED_TIME_SAMPLES || item->id == TKS_DECODED_HEAP_SAMPLES)
    join_samples (self, decoder, item);
  else if (item->id == TKS_DECODED_PIECE)
    tks_runtime_import_piece (&self->runtime, &decoder->pieces.at[item->detail], item->time_ns);
  else if (item->id == TKS_EVENT_END_OF_LOG)
    join_end_of_log (self);
  else
    {
      TksLossKind damage = item->cap == TKS_NO_CAP ? TKS_LOSS_TEAR : TKS_LOSS_REST_OF_BLOCK;
      join_loss (self,
                 (TksLoss){ item->id == TKS_DECODED_STUMP ? TKS_LOSS_CUT : damage,
                            decoder->batch.offset + item->position, item->length, item->cap });
    }
}

static void
count_block (TksRun *run, const TksDecodedPart *part)
{
  const TksIndexedBlock *summary = &part->summary;

  run->first_ns = run->n_events == 0 ? summary->first_ns : MIN (run->first_ns, summary->first_ns);
  run->last_ns = MAX (run->last_ns, summary->last_ns);
  run->n_events += summary->n_events;
  run->n_unknown_events += part->n_unknown_events;
  tks_column_append (&run->events.blocks, *summary);
}

static void
join_block (TksJoin *self, TksDecoder *decoder, const TksDecodedPart *part, gsize first_item)
{
  const TksBlock *block = &part->summary.block;

  gboolean follows_header = self->restart.awaits_block;

  if (tks_restart_judge (&self->restart, self->run, decoder, part, first_item) != TKS_SAME_RUN)
    return;
  if (part->summary.n_events > 0)
    {
      tks_damage_log_resume (&self->damage, follows_header);
      count_block (self->run, part);
      self->damage.sound_ns = part->summary.block.buffer.cap == TKS_NO_CAP ? part->summary.first_ns
                                                                           : part->summary.last_ns;
    }
  if (part->unreadable_id != TKS_NONE && !self->is_unreadable[part->unreadable_id])
    {
      self->is_unreadable[part->unreadable_id] = TRUE;
      tks_run_add_numbered_problem (
          self->run, block->offset, 0,
          N_ ("Events with the id %s are not laid out as GHC writes them, and were skipped. The log is damaged, or from a newer compiler"),
          part->unreadable_id);
    }
  self->is_in_cut_block = block->is_cut;
  /* The time between the recorder's blocks is no flush of the runtime's. */
  if (first_item == part->end_item || !tks_event_is_recorded (decoder->items.at[first_item].id))
    tks_runtime_import_buffer (&self->runtime, &part->summary);
  for (gsize i = first_item; i < part->end_item; i++)
    join_item (self, decoder, block->types, &decoder->items.at[i]);
  tks_runtime_import_block (&self->runtime, block->buffer.cap, part->summary.last_ns);
  if (block->is_cut && !self->damage.has_ended)
    join_loss (self, (TksLoss){ TKS_LOSS_CUT, block->offset + block->length });
}

static void
join_header (TksJoin *self, const TksPart *part)
{
  if (part->offset > 0 && !self->damage.has_ended && self->damage.pending.kind != TKS_LOSS_CUT)
    join_loss (self, (TksLoss){ TKS_LOSS_CUT, part->offset });
  tks_restart_add_header (&self->restart, part->offset);
  tks_runtime_import_header (&self->runtime, part->block.types);
  self->ticky.has_running_totals = !tks_event_types_declare (part->block.types,
                                                             TKS_EVENT_TICKY_COUNTER_BEGIN_SAMPLE);
}

void
tks_join_add (TksJoin *self, TksDecoder *decoder)
{
  for (gsize i = 0; i < decoder->parts.len && self->restart.verdict == TKS_SAME_RUN; i++)
    {
      const TksPart *part = &decoder->batch.parts.at[i];

      if (part->kind == TKS_PART_BLOCK)
        join_block (self, decoder, &decoder->parts.at[i],
                    i > 0 ? decoder->parts.at[i - 1].end_item : 0);
      else if (part->kind == TKS_PART_HEADER)
        join_header (self, part);
      else if (part->kind == TKS_PART_END_OF_LOG)
        join_end_of_log (self);
      else
        join_loss (self, (TksLoss){ part->kind == TKS_PART_GAP ? TKS_LOSS_GAP : TKS_LOSS_CUT,
                                    part->offset, part->length });
    }
  tks_runtime_shelve_tracks (&self->run->runtime);
}

static void
read_coverage (TksJoin *self)
{
  TksRun *run = self->run;
  TksCoverage coverage;

  /* Censuses that were written at exit can have been taken before any other event. */
  if (run->heap.censuses.len > 0)
    run->first_ns = MIN (run->first_ns, run->heap.censuses.at[0].time_ns);
  run->runtime.lacks_start = run->first_ns > MAX_START_NS && run->first_ns < run->last_ns
                             && !self->runtime.has_first_thread;
  if (self->runtime.types == NULL || run->gaps.len > 0
      || !tks_coverage_read (&coverage, self->runtime.types))
    return;

  const guint64 *edges_ns = coverage.edges_ns.at;
  guint64 end_ns = *tks_column_last (&coverage.edges_ns);
  run->is_slice = TRUE;
  run->runtime.lacks_start = coverage.lacks_start;
  run->first_ns = edges_ns[0];
  run->last_ns = self->damage.has_ended ? end_ns : CLAMP (run->last_ns, run->first_ns, end_ns);
  for (gsize i = 1; i + 1 < coverage.edges_ns.len; i += 2)
    tks_column_append (&run->gaps, (TksSpan){ edges_ns[i], edges_ns[i + 1] });
  tks_column_clear (&coverage.edges_ns);
}

/* The runtime collects once more after the program has ended. */
static void
set_exit_aside (TksRuntime *runtime)
{
  tks_column_borrow (&runtime->live_in_run, &runtime->live);
  if (runtime->has_exited && runtime->live.len > 0
      && tks_column_count_until (&runtime->collections, tks_column_last (&runtime->live)->time_ns)
             == runtime->collections.len)
    runtime->live_in_run.len--;
}

void
tks_join_finish (TksJoin *self, const TksInfoTables *info_tables)
{
  TksRun *run = self->run;

  tks_heap_import_finish (&self->heap);
  tks_runtime_import_finish (&self->runtime, run->last_ns);
  tks_import_stacks (run, self->strings, &self->stack_messages, info_tables);
  tks_ticky_import_finish (&self->ticky);
  tks_column_sort_by_time (&run->markers);
  tks_column_sort_by_time (&run->timing_markers);
  tks_column_sort_by_time (&run->messages);
  tks_column_sort_by_time (&run->events.blocks);

  /* A preview has only borrowed them. */
  if (!tks_run_is_growing (run))
    tks_run_drop_impossible_figures (run);
  tks_items_sort_by_time (run->problems.at, run->problems.len, sizeof (TksProblem));
  read_coverage (self);
  set_exit_aside (&run->runtime);
}

void
tks_join_clear (TksJoin *self)
{
  tks_cost_centre_import_clear (&self->cost_centres);
  tks_heap_import_clear (&self->heap);
  tks_runtime_import_clear (&self->runtime);
  tks_recording_import_clear (&self->recording);
  tks_ticky_import_clear (&self->ticky);
  tks_stack_messages_clear (&self->stack_messages);
  g_clear_pointer (&self->namer, tks_namer_free);
}
