#include "import/eventlog/tks-runtime-import.h"

/* Heap events start with the number of a set of capabilities, which is always the process. */
#define CAPSET_BYTES 4

void
tks_runtime_import_init (TksRuntimeImport *self, TksRuntime *runtime)
{
  *self = (TksRuntimeImport){ .runtime = runtime, .megablock_bytes = (guint64) 1024 * 1024 };
}

void
tks_runtime_import_header (TksRuntimeImport *self, const TksEventTypes *types)
{
  self->runtime->has_gc_statistics |= tks_event_types_get (types, TKS_EVENT_GC_STATS_GHC)->layout
                                      != NULL;
}

static TksCapState *
state_of (TksRuntimeImport *self, guint16 cap)
{
  if (G_UNLIKELY (cap >= self->caps.len))
    {
      tks_runtime_ensure_cap (self->runtime, cap);
      tks_column_pad (&self->caps, (gsize) cap + 1, (TksCapState){ 0 });
    }
  return &self->caps.at[cap];
}

void
tks_runtime_import_block (TksRuntimeImport *self, guint16 cap, guint64 last_ns)
{
  if (cap == TKS_NO_CAP)
    return;

  TksCapState *state = state_of (self, cap);
  state->last_ns = MAX (state->last_ns, last_ns);
  self->has_cap_blocks = TRUE;
}

static void
end_run (TksRuntimeImport *self, guint16 cap, guint64 time_ns)
{
  TksCapState *state = &self->caps.at[cap];

  if (state->is_running)
    tks_column_append (&self->runtime->caps.at[cap].runs,
                       (TksSpan){ state->run_start_ns, MAX (time_ns, state->run_start_ns) });
  state->is_running = FALSE;
}

static void
end_collection (TksRuntimeImport *self, TksCapState *state, guint64 time_ns)
{
  /* Without statistics every capability's span is kept, and they are merged in the end. */
  if (state->leads_collection || (state->is_collecting && !self->runtime->has_gc_statistics))
    {
      state->collection.end_ns = MAX (time_ns, state->collection.start_ns);
      tks_column_append (&self->runtime->collections, state->collection);
    }
  state->is_collecting = state->leads_collection = FALSE;
}

static void
start_collection (TksRuntimeImport *self, TksCapState *state, guint64 time_ns)
{
  end_collection (self, state, state->last_ns);
  state->is_collecting = TRUE;
  state->collection = (TksCollection){ .start_ns = time_ns, .generation = TKS_UNKNOWN_GENERATION };
}

static void
read_statistics (TksRuntimeImport *self, TksCapState *state, const TksEvent *event)
{
  enum
  {
    GENERATION = 1,
    COPIED,
    SLOP,
    N_WORKERS = 5,
    BALANCED = 8
  };
  TksValue values[TKS_MAX_FIELDS];

  self->runtime->has_work_balance = tks_event_decode (event, values) > BALANCED;
  if (!state->is_collecting || state->leads_collection)
    start_collection (self, state, event->time_ns);
  state->leads_collection = TRUE;
  state->collection.generation = (guint16) values[GENERATION].number;
  state->collection.copied_bytes = values[COPIED].number;
  state->collection.slop_bytes = values[SLOP].number;
  state->collection.n_workers = (guint16) MIN (values[N_WORKERS].number, G_MAXUINT16);
  state->collection.balanced_bytes = values[BALANCED].number;
}

static void
read_sparks (TksCapability *cap, const TksEvent *event)
{
  TksSparkReading reading = { .time_ns = event->time_ns };

  for (gsize i = 0; i < TKS_N_SPARK_COUNTERS; i++)
    reading.counts[i] = tks_read_u64 (event->payload + i * sizeof (guint64));
  /* Each collection writes them, whether or not the program has ever made a spark. */
  if (cap->sparks.len == 0
      || memcmp (tks_column_last (&cap->sparks)->counts, reading.counts, sizeof reading.counts)
             != 0)
    tks_column_append (&cap->sparks, reading);
}

static void
read_gauge (TksGauge *gauge, const TksEvent *event)
{
  tks_column_append (gauge,
                     (TksReading){ event->time_ns, tks_read_u64 (event->payload + CAPSET_BYTES) });
}

static gboolean
read_cap_event (TksRuntimeImport *self, const TksEvent *event)
{
  /* In a log without blocks, all that happens is taken to happen on one capability. */
  if (event->cap == TKS_NO_CAP && self->has_cap_blocks)
    return TRUE;

  guint16 cap = event->cap == TKS_NO_CAP ? 0 : event->cap;
  TksCapState *state = state_of (self, cap);

  switch (event->id)
    {
    case TKS_EVENT_RUN_THREAD:
      end_run (self, cap, event->time_ns);
      state->is_running = TRUE;
      state->run_start_ns = event->time_ns;
      break;
    case TKS_EVENT_STOP_THREAD:
      end_run (self, cap, event->time_ns);
      break;
    case TKS_EVENT_GC_START:
      start_collection (self, state, event->time_ns);
      break;
    case TKS_EVENT_GC_STATS_GHC:
      read_statistics (self, state, event);
      break;
    case TKS_EVENT_GC_END:
      end_collection (self, state, event->time_ns);
      break;
    case TKS_EVENT_HEAP_ALLOCATED:
      read_gauge (&self->runtime->caps.at[cap].allocated, event);
      break;
    default:
      read_sparks (&self->runtime->caps.at[cap], event);
    }
  state->last_ns = MAX (state->last_ns, event->time_ns);
  return TRUE;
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

  switch (event->id)
    {
    case TKS_EVENT_RUN_THREAD:
    case TKS_EVENT_STOP_THREAD:
    case TKS_EVENT_GC_START:
    case TKS_EVENT_GC_STATS_GHC:
    case TKS_EVENT_GC_END:
    case TKS_EVENT_HEAP_ALLOCATED:
    case TKS_EVENT_SPARK_COUNTERS:
      return read_cap_event (self, event);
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
      self->megablock_bytes = tks_event_get (event, "mblock_size").number;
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
tks_runtime_import_interrupt (TksRuntimeImport *self, guint16 cap)
{
  for (gsize i = 0; i < self->caps.len; i++)
    if (cap == TKS_NO_CAP || cap == i)
      {
        TksCapState *state = &self->caps.at[i];
        end_run (self, (guint16) i, state->last_ns);
        end_collection (self, state, state->last_ns);
      }
}

static void
merge_overlapping_collections (TksRuntime *runtime)
{
  TksCollection *collections = runtime->collections.at;
  gsize n_merged = 0;

  for (gsize i = 0; i < runtime->collections.len; i++)
    if (n_merged > 0 && collections[i].start_ns < collections[n_merged - 1].end_ns)
      collections[n_merged - 1].end_ns = MAX (collections[n_merged - 1].end_ns,
                                              collections[i].end_ns);
    else
      collections[n_merged++] = collections[i];
  runtime->collections.len = n_merged;
}

void
tks_runtime_import_finish (TksRuntimeImport *self)
{
  TksRuntime *runtime = self->runtime;

  tks_runtime_import_interrupt (self, TKS_NO_CAP);
  for (gsize i = 0; i < runtime->caps.len; i++)
    {
      tks_column_sort_by_time (&runtime->caps.at[i].runs);
      tks_column_sort_by_time (&runtime->caps.at[i].allocated);
      tks_column_sort_by_time (&runtime->caps.at[i].sparks);
    }
  for (gsize i = 0; i < runtime->peak_size.len; i++)
    runtime->peak_size.at[i].bytes *= self->megablock_bytes;
  tks_column_sort_by_time (&runtime->collections);
  tks_column_sort_by_time (&runtime->live);
  tks_column_sort_by_time (&runtime->heap_size);
  tks_column_sort_by_time (&runtime->blocks_size);
  tks_column_sort_by_time (&runtime->peak_size);
  if (!runtime->has_gc_statistics)
    merge_overlapping_collections (runtime);
  tks_column_clear (&self->caps);
}
