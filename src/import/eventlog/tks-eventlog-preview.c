/* Columns that only grow are published, so a preview costs what has come since the last. What is
 * rewritten when a run is finished, such as the names of frames and buckets, is copied. */
#include "import/eventlog/tks-eventlog-join.h"

/* A capability that has been silent for longer is not waited for. */
#define MAX_LAG_NS 2000000000

static void
publish_cap (TksPublisher *publisher, TksCapability *view, TksCapability *cap)
{
  tks_track_publish (&cap->threads.runs, publisher, &view->threads.runs);
  tks_track_publish (&cap->threads.wakeups, publisher, &view->threads.wakeups);
  tks_track_publish (&cap->gc, publisher, &view->gc);
  tks_column_publish_sorted (publisher, &view->allocated, &cap->allocated, G_MAXUINT64);
  tks_column_publish_sorted (publisher, &view->sparks, &cap->sparks, G_MAXUINT64);
}

static void
publish_gauge (TksPublisher *publisher, TksGauge *view, TksGauge *gauge, guint64 settled_ns)
{
  tks_column_publish_sorted (publisher, view, gauge, settled_ns);
}

static void
publish_runtime (TksPublisher *publisher, TksRuntime *view, TksRuntime *runtime, guint64 settled_ns)
{
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    publish_cap (publisher, tks_runtime_ensure_cap (view, (guint16) cap), &runtime->caps.at[cap]);
  tks_track_publish (&runtime->nonmoving, publisher, &view->nonmoving);
  tks_column_publish_sorted (publisher, &view->collections, &runtime->collections, settled_ns);
  publish_gauge (publisher, &view->live, &runtime->live, settled_ns);
  publish_gauge (publisher, &view->heap_size, &runtime->heap_size, settled_ns);
  publish_gauge (publisher, &view->blocks_size, &runtime->blocks_size, settled_ns);
  tks_column_copy (&view->peak_size, &runtime->peak_size);
  tks_column_copy (&view->threads, &runtime->threads);
  view->thread_indices = tks_id_map_copy (&runtime->thread_indices);
  tks_column_copy (&view->flushes, &runtime->flushes);
  view->n_generations = runtime->n_generations;
  view->nursery_bytes = runtime->nursery_bytes;
  view->has_exited = runtime->has_exited;
  view->has_gc_statistics = runtime->has_gc_statistics;
  view->has_work_balance = runtime->has_work_balance;
  if (!view->has_gc_statistics)
    tks_column_own (&view->collections);
}

/* A census that is still open can change, or be dropped. Buckets that only a dropped one listed
 * stay, empty, so that all keep their numbers. */
static void
publish_heap (TksPublisher *publisher, TksHeap *view, TksHeap *heap,
              const TksCensusBuilder *builder)
{
  gsize n_entries = builder->is_open ? builder->open.first_entry : heap->entry_bytes.len;

  *view = (TksHeap){ heap->breakdown, heap->period_ns, heap->is_untimed };
  tks_column_copy (&view->buckets, &heap->buckets);
  view->buckets.len = builder->n_kept_buckets;
  tks_column_publish_sorted (publisher, &view->censuses, &heap->censuses, G_MAXUINT64);
  tks_column_publish (publisher, &view->entry_buckets, &heap->entry_buckets, n_entries);
  tks_column_publish (publisher, &view->entry_bytes, &heap->entry_bytes, n_entries);
}

static void
publish_ticky (TksPublisher *publisher, TksTickyImport *view, TksTickyImport *ticky)
{
  view->has_running_totals = ticky->has_running_totals;

  tks_column_copy (&view->run->ticky.counters, &ticky->run->ticky.counters);
  tks_column_publish_sorted (publisher, &view->run->ticky.samples, &ticky->run->ticky.samples,
                             G_MAXUINT64);
  if (view->has_running_totals)
    tks_column_own (&view->run->ticky.samples);
}

static void
copy_facts (TksRun *view, TksRun *run, guint64 settled_ns)
{
  /* Its text and its shelved tracks are those of the run that is being built. */
  g_object_set_data_full (G_OBJECT (view), "tks-text", g_object_ref (run), g_object_unref);
  view->program = run->program;
  memset (&view->program.arguments, 0, sizeof view->program.arguments);
  tks_column_copy (&view->program.arguments, &run->program.arguments);
  if (view->program.started != NULL)
    g_date_time_ref (view->program.started);
  tks_column_copy (&view->problems, &run->problems);
  tks_column_copy (&view->gaps, &run->gaps);
  view->recording = run->recording;
  view->n_events = run->n_events;
  view->n_unknown_events = run->n_unknown_events;
  view->first_ns = run->first_ns;
  view->last_ns = CLAMP (settled_ns, run->first_ns, run->last_ns);
  view->events.store = tks_store_ref (run->events.store);
  view->events.all_types = g_ptr_array_ref (run->events.all_types);
  tks_column_copy (&view->events.blocks, &run->events.blocks);
}

TksRun *
tks_join_preview (TksJoin *self, TksPublisher *publisher, guint64 settled_ns)
{
  TksRun *view = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksRun *run = self->run;
  TksJoin finisher;

  tks_join_init (&finisher, view);
  tks_run_borrow_from (view, publisher);
  if (run->cache == NULL)
    run->cache = tks_cache_new ();
  view->cache = tks_cache_ref (run->cache);
  copy_facts (view, run, settled_ns);
  tks_profile_publish (run->cost_centres, publisher, view->cost_centres,
                       tks_cache_ref (run->cache));
  tks_profile_publish (&run->profiles[TKS_PROFILE_RECORDING], publisher,
                       &view->profiles[TKS_PROFILE_RECORDING],
                       tks_recording_import_dup_cache (&self->recording));
  publish_heap (publisher, &view->heap, &run->heap, &self->heap.censuses);
  publish_runtime (publisher, &view->runtime, &run->runtime, settled_ns);
  publish_ticky (publisher, &finisher.ticky, &self->ticky);
  tks_column_publish_sorted (publisher, &view->markers, &run->markers, settled_ns);
  tks_column_publish_sorted (publisher, &view->timing_markers, &run->timing_markers, settled_ns);
  tks_column_publish_sorted (publisher, &view->messages, &run->messages, settled_ns);
  finisher.stack_messages = self->stack_messages;
  tks_column_publish_sorted (publisher, &finisher.stack_messages.messages,
                             &self->stack_messages.messages, settled_ns);

  finisher.strings = run->strings;
  finisher.runtime.megablock_bytes = self->runtime.megablock_bytes;
  finisher.runtime.has_first_thread = self->runtime.has_first_thread;
  finisher.runtime.types = self->runtime.types;
  tks_join_finish (&finisher, &run->info_tables);
  if (self->namer == NULL)
    self->namer = tks_namer_new (&(TksNameSources){ .path = self->path });
  tks_namer_name (self->namer, view, &run->info_tables, NULL);
  finisher.stack_messages = (TksStackMessages){ 0 };
  tks_join_clear (&finisher);
  return view;
}

guint64
tks_join_find_settled_time (const TksJoin *self)
{
  const TksRuntimeImport *runtime = &self->runtime;
  guint64 last_ns = self->run->last_ns;
  guint64 settled_ns = last_ns;

  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    if (last_ns - MIN (runtime->caps.at[cap].last_ns, last_ns) < MAX_LAG_NS)
      settled_ns = MIN (settled_ns, runtime->caps.at[cap].last_ns);
  return settled_ns;
}
