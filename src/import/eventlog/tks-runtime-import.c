#include "import/eventlog/tks-runtime-import.h"

/* Heap events start with the number of a set of capabilities, which is always the process. */
#define CAPSET_BYTES 4

/* A shorter flush is left within the run that it interrupts. */
#define MIN_STOPPING_FLUSH_NS 1000000

void
tks_runtime_import_init (TksRuntimeImport *self, TksRuntime *runtime)
{
  *self = (TksRuntimeImport){ .runtime = runtime, .megablock_bytes = (guint64) 1024 * 1024 };
  runtime->nonmoving.n_states = TKS_N_PHASES;
}

void
tks_runtime_import_header (TksRuntimeImport *self, const TksEventTypes *types)
{
  self->types = types;
  self->runtime->has_gc_statistics |= tks_event_types_get (types, TKS_EVENT_GC_STATS_GHC)->layout
                                      != NULL;
}

static TksCapImport *
state_of (TksRuntimeImport *self, guint16 cap)
{
  if (G_UNLIKELY (cap >= self->caps.len))
    {
      tks_runtime_ensure_cap (self->runtime, cap);
      tks_column_pad (&self->caps, (gsize) cap + 1, (TksCapImport){ 0 });
    }
  return &self->caps.at[cap];
}

/* The runtime closes a buffer, writes it, and opens the next. A tool that rewrites a log stamps
 * each block with its first event instead. */
void
tks_runtime_import_buffer (TksRuntimeImport *self, const TksIndexedBlock *block)
{
  const TksBuffer *buffer = &block->block.buffer;
  TksCapImport *state = buffer->cap != TKS_NO_CAP ? state_of (self, buffer->cap) : NULL;
  guint64 *closed_ns = state != NULL ? &state->closed_ns : &self->global_closed_ns;
  TksFlush flush = { { *closed_ns, buffer->opened_ns }, buffer->cap };

  *closed_ns = buffer->closed_ns;
  if (flush.span.start_ns == 0 || flush.span.start_ns >= flush.span.end_ns
      || (block->n_events > 0 && block->first_ns == buffer->opened_ns))
    return;
  flush.stops_thread = state != NULL && state->runs.is_running
                       && flush.span.end_ns - flush.span.start_ns >= MIN_STOPPING_FLUSH_NS;
  tks_column_append (&self->runtime->flushes, flush);
  if (!flush.stops_thread)
    return;
  tks_run_recorder_stop (&state->runs, &self->runtime->caps.at[buffer->cap].threads.runs,
                         flush.span.start_ns, TKS_STOPPED_FOR_FLUSH);
  state->runs.run.start_ns = flush.span.end_ns;
  state->runs.is_running = TRUE;
}

void
tks_runtime_import_block (TksRuntimeImport *self, guint16 cap, guint64 last_ns)
{
  if (cap == TKS_NO_CAP)
    return;

  TksCapImport *state = state_of (self, cap);
  state->last_ns = MAX (state->last_ns, last_ns);
  self->has_cap_blocks = TRUE;
}

static void
end_collection (TksRuntimeImport *self, guint16 cap, guint64 time_ns)
{
  TksCapImport *state = &self->caps.at[cap];

  if (!state->is_collecting)
    return;

  /* Without statistics every capability's span is kept, and they are merged in the end. */
  if (state->leads_collection || !self->runtime->has_gc_statistics)
    {
      state->collection.end_ns = MAX (time_ns, state->collection.start_ns);
      tks_column_append (&self->runtime->collections, state->collection);
    }
  tks_gc_recorder_end (&state->phases, &self->runtime->caps.at[cap].gc, time_ns,
                       state->leads_collection);
  state->is_collecting = state->leads_collection = FALSE;
}

static void
start_collection (TksRuntimeImport *self, guint16 cap, guint64 time_ns)
{
  TksCapImport *state = &self->caps.at[cap];

  end_collection (self, cap, state->last_ns);

  tks_gc_recorder_enter (&state->phases, time_ns, TKS_GC_PHASE_ENTERED);
  state->is_collecting = TRUE;
  state->collection = (TksCollection){
    .start_ns = time_ns,
    .requested_ns = tks_gc_recorder_get_request (&state->phases, time_ns),
    .generation = TKS_UNKNOWN_GENERATION,
    .cap = cap,
  };
}

static void
read_statistics (TksRuntimeImport *self, guint16 cap, const TksEvent *event)
{
  enum
  {
    GENERATION = 1,
    COPIED,
    SLOP,
    N_WORKERS = 5,
    BALANCED = 8
  };
  TksCapImport *state = &self->caps.at[cap];
  TksValue values[TKS_MAX_FIELDS];

  self->runtime->has_work_balance = tks_event_decode (event, values) > BALANCED;
  if (!state->is_collecting || state->leads_collection)
    start_collection (self, cap, event->time_ns);
  state->leads_collection = TRUE;
  state->collection.generation = (guint16) values[GENERATION].number;
  state->collection.copied_bytes = values[COPIED].number;
  state->collection.slop_bytes = values[SLOP].number;
  state->collection.n_workers = (guint16) MIN (values[N_WORKERS].number, G_MAXUINT16);
  state->collection.balanced_bytes = values[BALANCED].number;
}

/* Each collection writes them, whether or not the program has ever made a spark. Of equal readings
 * the first and the last are enough to tell when the counts moved. */
static void
read_sparks (TksCapability *cap, TksCapImport *state, const TksEvent *event)
{
  TksSparkReading reading = { .time_ns = event->time_ns };
  TksSparkReading before = cap->sparks.len > 0 ? *tks_column_last (&cap->sparks) : reading;

  for (gsize i = 0; i < TKS_N_SPARK_COUNTERS; i++)
    reading.counts[i] = tks_read_u64 (event->payload + i * sizeof (guint64));

  gboolean has_changed = memcmp (before.counts, reading.counts, sizeof reading.counts) != 0;
  if (has_changed && before.time_ns < state->sparks_read_ns)
    {
      before.time_ns = state->sparks_read_ns;
      tks_column_append (&cap->sparks, before);
    }
  if (has_changed || cap->sparks.len == 0)
    tks_column_append (&cap->sparks, reading);
  state->sparks_read_ns = event->time_ns;
}

static void
read_gauge (TksGauge *gauge, const TksEvent *event)
{
  tks_column_append (gauge,
                     (TksReading){ event->time_ns, tks_read_u64 (event->payload + CAPSET_BYTES) });
}

/* Returns FALSE for an event that is not a capability's own. */
static gboolean
read_cap_event (TksRuntimeImport *self, guint16 number, const TksEvent *event)
{
  TksCapImport *state = state_of (self, number);
  TksCapability *cap = &self->runtime->caps.at[number];
  guint64 time_ns = event->time_ns;

  switch (event->id)
    {
    case TKS_EVENT_CREATE_THREAD:
    case TKS_EVENT_RUN_THREAD:
    case TKS_EVENT_STOP_THREAD:
    case TKS_EVENT_THREAD_RUNNABLE:
    case TKS_EVENT_THREAD_WAKEUP:
      self->has_first_thread |= event->id == TKS_EVENT_CREATE_THREAD
                                && tks_read_u32 (event->payload) == 1;
      tks_run_recorder_add (&state->runs, &cap->threads, self->types, event);
      break;
    case TKS_EVENT_REQUEST_SEQ_GC:
    case TKS_EVENT_REQUEST_PAR_GC:
      end_collection (self, number, state->last_ns);
      tks_gc_recorder_enter (&state->phases, time_ns, TKS_GC_PHASE_REQUESTED);
      break;
    case TKS_EVENT_GC_START:
      start_collection (self, number, time_ns);
      break;
    case TKS_EVENT_GC_WORK:
      tks_gc_recorder_enter (&state->phases, time_ns, TKS_GC_PHASE_WORKING);
      break;
    case TKS_EVENT_GC_IDLE:
      tks_gc_recorder_enter (&state->phases, time_ns, TKS_GC_PHASE_IDLE);
      break;
    case TKS_EVENT_GC_DONE:
      tks_gc_recorder_enter (&state->phases, time_ns, TKS_GC_PHASE_DONE);
      break;
    case TKS_EVENT_GC_STATS_GHC:
      read_statistics (self, number, event);
      break;
    case TKS_EVENT_GC_END:
      end_collection (self, number, time_ns);
      break;
    case TKS_EVENT_HEAP_ALLOCATED:
      read_gauge (&cap->allocated, event);
      break;
    case TKS_EVENT_SPARK_COUNTERS:
      read_sparks (cap, state, event);
      break;
    default:
      return FALSE;
    }
  state->last_ns = MAX (state->last_ns, time_ns);
  return TRUE;
}

static guint
current_phase (const TksRuntimeImport *self)
{
  if (self->is_in_phase[TKS_PHASE_SYNCING])
    return TKS_PHASE_SYNCING;
  if (self->is_in_phase[TKS_PHASE_MARKING])
    return TKS_PHASE_MARKING;
  return self->is_in_phase[TKS_PHASE_SWEEPING] ? TKS_PHASE_SWEEPING : TKS_N_PHASES;
}

/* GHC writes the beginning and the end of a sync twice, so these are not counted. */
static void
switch_phase (TksRuntimeImport *self, TksNonmovingPhase phase, gboolean is_on, guint64 time_ns)
{
  guint before = current_phase (self);

  self->is_in_phase[phase] = is_on;
  if (current_phase (self) == before)
    return;
  if (before != TKS_N_PHASES)
    tks_track_insert (&self->runtime->nonmoving,
                      &(TksStretch){ self->phase_since_ns, MAX (time_ns, self->phase_since_ns),
                                     .state = (guint8) before });
  self->phase_since_ns = time_ns;
}

static void
note_cap (TksRuntimeImport *self, guint64 cap)
{
  if (cap < TKS_MAX_CAPS)
    state_of (self, (guint16) cap);
}

gboolean
tks_runtime_import_event (TksRuntimeImport *self, const TksEvent *event)
{
  TksRuntime *runtime = self->runtime;

  /* In a log without blocks, all that happens is taken to happen on one capability. */
  if ((event->cap != TKS_NO_CAP || (!self->has_cap_blocks && tks_event_is_of_schedule (event->id)))
      && read_cap_event (self, event->cap == TKS_NO_CAP ? 0 : event->cap, event))
    return TRUE;

  switch (event->id)
    {
    case TKS_EVENT_CONC_MARK_BEGIN ... TKS_EVENT_CONC_SWEEP_END:
      switch_phase (self, (TksNonmovingPhase) ((event->id - TKS_EVENT_CONC_MARK_BEGIN) / 2),
                    event->id % 2 == 0, event->time_ns);
      return TRUE;
    case TKS_EVENT_HEAP_LIVE:
      read_gauge (&runtime->live, event);
      return TRUE;
    case TKS_EVENT_HEAP_SIZE:
      read_gauge (&runtime->heap_size, event);
      return TRUE;
    case TKS_EVENT_BLOCKS_SIZE:
      read_gauge (&runtime->blocks_size, event);
      return TRUE;
    case TKS_EVENT_MEM_RETURN:
      /* In megablocks for now: their size may come at the end of the log. */
      tks_column_append (
          &runtime->peak_size,
          (TksReading){ event->time_ns, tks_read_u32 (event->payload + CAPSET_BYTES) });
      return TRUE;
    case TKS_EVENT_HEAP_INFO_GHC:
      runtime->n_generations = (guint) tks_event_get (event, "generations").number;
      runtime->nursery_bytes = tks_event_get (event, "alloc_area").number;
      self->megablock_bytes = tks_event_get (event, "mblock_size").number;
      return TRUE;
    case TKS_EVENT_CAP_DELETE:
      runtime->has_exited = TRUE;
      return TRUE;
    case TKS_EVENT_CAP_CREATE:
      note_cap (self, tks_event_get (event, "cap").number);
      return TRUE;
    case TKS_EVENT_STARTUP:
      note_cap (self, tks_event_get (event, "n_caps").number - 1);
      return TRUE;
    default:
      return FALSE;
    }
}

void
tks_runtime_import_piece (TksRuntimeImport *self, TksPiece *piece, guint64 last_ns)
{
  TksCapImport *state = state_of (self, piece->cap);
  TksThreadTracks *tracks = &self->runtime->caps.at[piece->cap].threads;

  tks_track_splice (&tracks->runs, &piece->tracks.runs);
  tks_track_splice (&tracks->wakeups, &piece->tracks.wakeups);
  state->runs = piece->recorder;
  state->last_ns = MAX (state->last_ns, last_ns);
}

guint32
tks_runtime_import_get_thread (const TksRuntimeImport *self, guint16 cap)
{
  return cap < self->caps.len ? tks_run_recorder_get_thread (&self->caps.at[cap].runs) : 0;
}

void
tks_runtime_import_interrupt (TksRuntimeImport *self, guint16 cap)
{
  self->global_closed_ns = 0;
  for (gsize i = 0; i < self->caps.len; i++)
    if (cap == TKS_NO_CAP || cap == i)
      {
        TksCapImport *state = &self->caps.at[i];
        tks_run_recorder_stop (&state->runs, &self->runtime->caps.at[i].threads.runs,
                               state->last_ns, 0);
        end_collection (self, (guint16) i, state->last_ns);
        state->phases.len = 0;
        state->closed_ns = 0;
      }
}

static void
merge_overlapping_collections (TksRuntime *runtime)
{
  TksCollection *collections = runtime->collections.at;
  gsize n_merged = 0;

  for (gsize i = 0; i < runtime->collections.len; i++)
    if (n_merged > 0 && collections[i].start_ns < collections[n_merged - 1].end_ns)
      {
        TksCollection *merged = &collections[n_merged - 1];

        merged->end_ns = MAX (merged->end_ns, collections[i].end_ns);
        merged->cap = collections[i].requested_ns < merged->requested_ns ? collections[i].cap
                                                                         : merged->cap;
        merged->requested_ns = MIN (merged->requested_ns, collections[i].requested_ns);
      }
    else
      collections[n_merged++] = collections[i];
  runtime->collections.len = n_merged;
}

void
tks_runtime_import_finish (TksRuntimeImport *self, guint64 last_ns)
{
  TksRuntime *runtime = self->runtime;

  tks_runtime_import_interrupt (self, TKS_NO_CAP);
  for (gsize i = 0; i < runtime->caps.len; i++)
    {
      tks_track_settle (&runtime->caps.at[i].threads.runs);
      tks_track_settle (&runtime->caps.at[i].threads.wakeups);
      tks_track_settle (&runtime->caps.at[i].gc);
      tks_column_sort_by_time (&runtime->caps.at[i].allocated);
      tks_column_sort_by_time (&runtime->caps.at[i].sparks);
    }
  for (guint phase = 0; phase < TKS_N_PHASES; phase++)
    switch_phase (self, phase, FALSE, last_ns);
  tks_track_settle (&runtime->nonmoving);
  for (gsize i = 0; i < runtime->peak_size.len; i++)
    runtime->peak_size.at[i].bytes *= self->megablock_bytes;
  tks_column_sort_by_time (&runtime->collections);
  tks_column_sort_by_time (&runtime->flushes);
  tks_column_sort_by_time (&runtime->live);
  tks_column_sort_by_time (&runtime->heap_size);
  tks_column_sort_by_time (&runtime->blocks_size);
  tks_column_sort_by_time (&runtime->peak_size);
  if (!runtime->has_gc_statistics)
    merge_overlapping_collections (runtime);
}

void
tks_runtime_import_clear (TksRuntimeImport *self)
{
  for (gsize i = 0; i < self->caps.len; i++)
    tks_column_clear (&self->caps.at[i].phases);
  tks_column_clear (&self->caps);
}
