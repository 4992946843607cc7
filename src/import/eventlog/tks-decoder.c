#include "import/eventlog/tks-decoder.h"

typedef enum
{
  COUNT_ONLY,
  KEEP,
  KEEP_FIGURE, /* Garbage in its payload would become a number in a report. */
  KEEP_STACK,
  KEEP_RECURRING_STACK,
  KEEP_LABEL,
  KEEP_MESSAGE,
  RECORD_THREAD,
} Treatment;

static const guint8 marker_treatments[TKS_N_KNOWN_IDS] = {
  [TKS_EVENT_PROGRAM_ARGS] = KEEP,
  [TKS_EVENT_OSPROCESS_PID] = KEEP,
  [TKS_EVENT_USER_MARKER] = KEEP,
};

static const guint8 all_treatments[TKS_N_KNOWN_IDS] = {
  [TKS_EVENT_CREATE_THREAD] = RECORD_THREAD,
  [TKS_EVENT_RUN_THREAD] = RECORD_THREAD,
  [TKS_EVENT_STOP_THREAD] = RECORD_THREAD,
  [TKS_EVENT_THREAD_RUNNABLE] = RECORD_THREAD,
  [TKS_EVENT_THREAD_WAKEUP] = RECORD_THREAD,
  [TKS_EVENT_GC_START] = KEEP,
  [TKS_EVENT_GC_END] = KEEP,
  [TKS_EVENT_REQUEST_SEQ_GC] = KEEP,
  [TKS_EVENT_REQUEST_PAR_GC] = KEEP,
  [TKS_EVENT_LOG_MSG] = KEEP,
  [TKS_EVENT_STARTUP] = KEEP,
  [TKS_EVENT_USER_MSG] = KEEP_MESSAGE,
  [TKS_EVENT_GC_IDLE] = KEEP,
  [TKS_EVENT_GC_WORK] = KEEP,
  [TKS_EVENT_GC_DONE] = KEEP,
  [TKS_EVENT_RTS_IDENTIFIER] = KEEP,
  [TKS_EVENT_PROGRAM_ARGS] = KEEP,
  [TKS_EVENT_OSPROCESS_PID] = KEEP,
  [TKS_EVENT_SPARK_COUNTERS] = KEEP_FIGURE,
  [TKS_EVENT_WALL_CLOCK_TIME] = KEEP,
  [TKS_EVENT_THREAD_LABEL] = KEEP,
  [TKS_EVENT_CAP_CREATE] = KEEP,
  [TKS_EVENT_CAP_DELETE] = KEEP,
  [TKS_EVENT_HEAP_ALLOCATED] = KEEP_FIGURE,
  [TKS_EVENT_HEAP_SIZE] = KEEP_FIGURE,
  [TKS_EVENT_HEAP_LIVE] = KEEP_FIGURE,
  [TKS_EVENT_HEAP_INFO_GHC] = KEEP_FIGURE,
  [TKS_EVENT_GC_STATS_GHC] = KEEP_FIGURE,
  [TKS_EVENT_USER_MARKER] = KEEP_MESSAGE,
  [TKS_EVENT_MEM_RETURN] = KEEP_FIGURE,
  [TKS_EVENT_BLOCKS_SIZE] = KEEP_FIGURE,
  [TKS_EVENT_HEAP_PROF_BEGIN] = KEEP,
  [TKS_EVENT_HEAP_PROF_COST_CENTRE] = KEEP,
  [TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN] = KEEP,
  [TKS_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE] = KEEP_RECURRING_STACK,
  [TKS_EVENT_HEAP_PROF_SAMPLE_STRING] = KEEP_LABEL,
  [TKS_EVENT_HEAP_PROF_SAMPLE_END] = KEEP,
  [TKS_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN] = KEEP,
  [TKS_EVENT_PROF_SAMPLE_COST_CENTRE] = KEEP_STACK,
  [TKS_EVENT_PROF_BEGIN] = KEEP_FIGURE,
  [TKS_EVENT_IPE] = KEEP,
  [TKS_EVENT_USER_BINARY_MSG] = KEEP_MESSAGE,
  [TKS_EVENT_CONC_MARK_BEGIN] = KEEP,
  [TKS_EVENT_CONC_MARK_END] = KEEP,
  [TKS_EVENT_CONC_SYNC_BEGIN] = KEEP,
  [TKS_EVENT_CONC_SYNC_END] = KEEP,
  [TKS_EVENT_CONC_SWEEP_BEGIN] = KEEP,
  [TKS_EVENT_CONC_SWEEP_END] = KEEP,
  [TKS_EVENT_TICKY_COUNTER_DEF] = KEEP,
  [TKS_EVENT_TICKY_COUNTER_SAMPLE] = KEEP_FIGURE,
  [TKS_EVENT_RECORDING_BEGIN] = KEEP_FIGURE,
  [TKS_EVENT_RECORDED_FRAME] = KEEP,
  [TKS_EVENT_RECORDED_STACK] = KEEP,
  [TKS_EVENT_RECORDED_SAMPLE] = KEEP,
  [TKS_EVENT_RECORDING_END] = KEEP_FIGURE,
};

TksDecoder *
tks_decoder_new (TksKeep keeps)
{
  TksDecoder *self = g_new0 (TksDecoder, 1);

  self->treatments = keeps == TKS_KEEP_EVENTS ? marker_treatments : all_treatments;
  self->keeps_events = keeps != TKS_KEEP_TABLES;
  self->label_indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
tks_decoder_free (TksDecoder *self)
{
  tks_batch_clear (&self->batch);
  tks_column_clear (&self->parts);
  tks_column_clear (&self->items);
  tks_column_clear (&self->time_samples);
  tks_column_clear (&self->heap_samples);
  for (gsize i = 0; i < self->pieces.len; i++)
    {
      tks_track_clear (&self->pieces.at[i].tracks.runs);
      tks_track_clear (&self->pieces.at[i].tracks.wakeups);
    }
  tks_column_clear (&self->pieces);
  tks_column_foreach (key, &self->keys)
    g_free (key->ids);
  tks_column_clear (&self->keys);
  tks_id_map_clear (&self->stack_indices);
  g_hash_table_unref (self->label_indices);
  tks_column_clear (&self->run_buckets);
  g_free (self);
}

/* How many of the @n_ids before each end are the same, counted backwards. This waits for memory:
 * AVX2 would take only 2% off a load. */
static guint32
count_shared_ids (const guint8 *end, const guint8 *other_end, guint32 n_ids)
{
  gsize n_bytes = 0;

  while (n_bytes + 16 <= 4UL * n_ids
         && memcmp (end - n_bytes - 16, other_end - n_bytes - 16, 16) == 0)
    n_bytes += 16;
  while (n_bytes < 4UL * n_ids && memcmp (end - n_bytes - 4, other_end - n_bytes - 4, 4) == 0)
    n_bytes += 4;
  return (guint32) (n_bytes / 4);
}

/* Each census repeats the stacks of the one before, and following each through a bushy tree, or
 * even comparing its bytes, misses the cache. So a stack is known by a hash of 64 bits alone. They
 * are looked up a few dozen at a time, so that the waits for the table overlap. */
static void
look_up_hashed (TksDecoder *self)
{
  tks_hash_stacks (self->hashed, self->n_hashed);
  for (guint i = 0; i < self->n_hashed; i++)
    tks_id_map_prefetch (&self->stack_indices, self->hashed[i].hash);
  for (guint i = 0; i < self->n_hashed; i++)
    {
      const TksHashedStack *stack = &self->hashed[i];
      guint32 key = tks_id_map_lookup (&self->stack_indices, stack->hash);

      if (G_UNLIKELY (key == TKS_NONE))
        {
          key = (guint32) self->keys.len;
          tks_id_map_set (&self->stack_indices, stack->hash, key);
          tks_column_append (
              &self->keys,
              (TksHeapKey){ NULL, g_memdup2 (stack->ids, 4UL * stack->depth), stack->depth });
        }
      self->heap_samples.at[self->hashed_samples[i]].key = key;
    }
  self->n_hashed = 0;
}

static inline void
hash_recurring_stack (TksDecoder *self, const TksEvent *event)
{
  self->hashed_samples[self->n_hashed] = (guint32) self->heap_samples.len - 1;
  self->hashed[self->n_hashed++] = (TksHashedStack){ event->payload + event->type->size,
                                                     (event->length - event->type->size) / 4 };
  if (self->n_hashed == TKS_HASHED_AT_ONCE)
    look_up_hashed (self);
}

static guint32
intern_label (TksDecoder *self, const TksEvent *event)
{
  const char *label = (const char *) event->payload + event->type->size - 1;
  gpointer index;

  if (g_hash_table_lookup_extended (self->label_indices, label, NULL, &index))
    return GPOINTER_TO_UINT (index);

  char *copy = g_strdup (label);
  g_hash_table_insert (self->label_indices, copy, GUINT_TO_POINTER (self->keys.len));
  tks_column_append (&self->keys, (TksHeapKey){ copy });
  return (guint32) self->keys.len - 1;
}

G_ALWAYS_INLINE static inline void
add_item (TksDecoder *self, const TksEvent *event, guint16 id, guint32 detail)
{
  guint32 position = (guint32) (event->payload - self->batch.bytes.at);

  tks_column_append (&self->items, (TksDecodedItem){ event->time_ns, position, event->length,
                                                     detail, id, event->cap });
}

/* Counts the sample that will have @index. */
G_ALWAYS_INLINE static inline void
count_sample (TksDecoder *self, const TksEvent *event, guint16 id, gsize index)
{
  if (G_UNLIKELY (self->items.len == self->first_item || tks_column_last (&self->items)->id != id))
    tks_column_append (
        &self->items, (TksDecodedItem){ .position = (guint32) index, .id = id, .cap = event->cap });
  tks_column_last (&self->items)->time_ns = event->time_ns;
  tks_column_last (&self->items)->length++;
}

/* The timer writes all samples to the global buffer, so each names its own capability. Successive
 * ones share most of their frames, which the join need not look up. */
static inline void
add_time_sample (TksDecoder *self, const TksEvent *event)
{
  const guint8 *batch = self->batch.bytes.at;
  TksTimeSample sample = { event->time_ns, tks_read_u32 (event->payload),
                           (guint32) (event->payload + event->length - batch),
                           (guint8) ((event->length - event->type->size) / 4) };
  TksTimeSample *recent = &self->recent[sample.cap % TKS_N_STACK_SLOTS];

  /* A stack that was cut has another root. */
  if ((sample.depth == TKS_MAX_STACK_DEPTH) == (recent->depth == TKS_MAX_STACK_DEPTH))
    sample.n_shared = (guint8) count_shared_ids (batch + sample.end, batch + recent->end,
                                                 MIN (sample.depth, recent->depth));
  *recent = sample;
  count_sample (self, event, TKS_DECODED_TIME_SAMPLES, self->time_samples.len);
  tks_column_append (&self->time_samples, sample);
}

G_ALWAYS_INLINE static inline void
add_heap_sample (TksDecoder *self, const TksEvent *event, guint32 key)
{
  count_sample (self, event, TKS_DECODED_HEAP_SAMPLES, self->heap_samples.len);
  tks_column_append (&self->heap_samples,
                     (TksHeapSample){ tks_read_u64 (event->payload + 1), key });
}

static void
end_piece (TksDecoder *self, guint64 time_ns)
{
  if (self->piece != NULL)
    tks_column_append (&self->items,
                       (TksDecodedItem){ time_ns, .detail = (guint32) self->n_pieces - 1,
                                         .id = TKS_DECODED_PIECE, .cap = self->piece->cap });
  self->piece = NULL;
}

/* Until a block stops a thread, only the join knows what its capability runs. */
static void
begin_piece (TksDecoder *self, const TksEvent *event)
{
  end_piece (self, 0);
  add_item (self, event, event->id, TKS_NONE);
  if (event->id != TKS_EVENT_STOP_THREAD || event->cap == TKS_NO_CAP)
    return;
  tks_column_pad (&self->pieces, self->n_pieces + 1, (TksPiece){ TKS_THREAD_TRACKS_INIT });
  self->piece = &self->pieces.at[self->n_pieces++];
  self->piece->recorder.is_running = FALSE;
  self->piece->cap = event->cap;
}

G_ALWAYS_INLINE static inline void
decoder_known_event (TksDecoder *self, const TksEventTypes *types, const TksEvent *event)
{
  Treatment treatment = self->treatments[event->id];
  TksPiece *piece = self->piece != NULL && self->piece->cap == event->cap ? self->piece : NULL;

  if (treatment == RECORD_THREAD && piece != NULL)
    tks_run_recorder_add (&piece->recorder, &piece->tracks, types, event);
  else if (treatment == RECORD_THREAD)
    begin_piece (self, event);
  else if (treatment == KEEP_MESSAGE && piece != NULL)
    add_item (self, event, event->id, tks_run_recorder_get_thread (&piece->recorder));
  else if (treatment == KEEP_RECURRING_STACK)
    {
      add_heap_sample (self, event, TKS_NONE);
      hash_recurring_stack (self, event);
    }
  else if (treatment == KEEP_STACK)
    add_time_sample (self, event);
  else if (treatment == KEEP_LABEL)
    add_heap_sample (self, event, intern_label (self, event));
  else if (treatment != COUNT_ONLY)
    add_item (self, event, event->id, TKS_NONE);
}

/* Damage shows only at the start of an event, so it may have begun within the one before. */
static void
distrust_previous_figure (TksDecoder *self, const TksEvent *damage)
{
  if (self->items.len == 0)
    return;

  const TksDecodedItem *item = tks_column_last (&self->items);
  if (item->id < TKS_N_KNOWN_IDS && self->treatments[item->id] == KEEP_FIGURE
      && self->batch.bytes.at + item->position + item->length == damage->payload)
    self->items.len--;
}

static void
count_unknown_event (TksDecodedPart *part, const TksEvent *event)
{
  part->n_unknown_events++;
  if (event->id < TKS_N_COMMON_IDS && all_treatments[event->id] != COUNT_ONLY)
    part->unreadable_id = event->id;
}

static TksDecodedPart
decoder_block (TksDecoder *self, const TksBlock *block)
{
  TksWalk walk = tks_walk_over (block, tks_batch_at (&self->batch, block->offset));
  TksDecodedPart part = { .summary.block = *block, .unreadable_id = TKS_NONE };
  TksEvent event;
  TksStep step;

  self->first_item = self->items.len;
  if (self->keeps_events)
    part.summary.checksum = tks_checksum (walk.at, block->length);
  while ((step = tks_walk_next (&walk, &event)) != TKS_STEP_DONE)
    {
      if (G_LIKELY (step == TKS_STEP_EVENT))
        {
          tks_indexed_block_count (&part.summary, &event);
          if (G_LIKELY (tks_event_is_known (&event)))
            decoder_known_event (self, block->types, &event);
          else
            count_unknown_event (&part, &event);
          continue;
        }
      if (step == TKS_STEP_DAMAGE)
        distrust_previous_figure (self, &event);
      end_piece (self, part.summary.last_ns);
      if (step == TKS_STEP_END_OF_LOG)
        tks_column_append (&self->items, (TksDecodedItem){ .id = TKS_EVENT_END_OF_LOG });
      else
        add_item (self, &event, step == TKS_STEP_STUMP ? TKS_DECODED_STUMP : TKS_DECODED_DAMAGE,
                  TKS_NONE);
    }
  end_piece (self, part.summary.last_ns);
  return part;
}

void
tks_decoder_run (TksDecoder *self)
{
  self->parts.len = 0;
  self->items.len = 0;
  self->n_pieces = 0;
  self->time_samples.len = self->heap_samples.len = 0;
  memset (self->recent, 0, sizeof self->recent);
  for (gsize i = 0; i < self->batch.parts.len; i++)
    {
      const TksPart *part = &self->batch.parts.at[i];
      TksDecodedPart decoded = { 0 };

      if (part->kind == TKS_PART_BLOCK)
        decoded = decoder_block (self, &part->block);
      decoded.end_item = self->items.len;
      tks_column_append (&self->parts, decoded);
    }
  look_up_hashed (self);
  tks_column_pad (&self->run_buckets, self->keys.len, TKS_NONE);
}
