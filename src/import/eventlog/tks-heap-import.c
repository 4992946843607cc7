#include "import/eventlog/tks-heap-import.h"

void
tks_heap_import_init (TksHeapImport *self, TksRun *run)
{
  *self = (TksHeapImport){
    .run = run,
    .censuses.heap = &run->heap,
    .label_buckets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

static void
begin_profile (TksHeapImport *self, const TksEvent *event)
{
  TksHeap *heap = &self->run->heap;
  guint64 breakdown = tks_event_get (event, "breakdown").number;

  heap->breakdown = breakdown < TKS_N_BREAKDOWNS ? (TksBreakdown) breakdown : TKS_BREAKDOWN_UNKNOWN;
  heap->period_ns = tks_event_get (event, "period_ns").number;
  self->has_biography_filter = tks_event_get (event, "biography_filter").length > 0;
}

static void
begin_census (TksHeapImport *self, guint64 time_ns)
{
  /* Before GHC 8.10 nothing else ends a census. */
  tks_census_builder_close (&self->censuses);
  tks_census_builder_open (&self->censuses, time_ns);
}

void
tks_heap_import_event (TksHeapImport *self, const TksEvent *event)
{
  switch (event->id)
    {
    case TKS_EVENT_HEAP_PROF_BEGIN:
      begin_profile (self, event);
      break;
    case TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN:
      self->run->heap.is_untimed |= self->has_biography_filter;
      begin_census (self, event->time_ns);
      break;
    case TKS_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN:
      /* All are written at exit, each with the time at which it was taken. */
      begin_census (self, MIN (tks_event_get (event, "sample_time").number, event->time_ns));
      break;
    default:
      self->ends_censuses = TRUE;
      tks_census_builder_close (&self->censuses);
    }
}

static guint32
bucket_for_stack (TksHeapImport *self, guint32 node)
{
  tks_column_pad (&self->node_buckets, (gsize) node + 1, TKS_NONE);

  guint32 *bucket = &self->node_buckets.at[node];
  if (*bucket == TKS_NONE)
    *bucket = tks_heap_add_bucket (&self->run->heap, NULL, node);
  return *bucket;
}

static guint32
bucket_for_label (TksHeapImport *self, const char *label)
{
  gpointer known;

  if (g_hash_table_lookup_extended (self->label_buckets, label, NULL, &known))
    return GPOINTER_TO_UINT (known);

  guint32 bucket = tks_heap_add_bucket (&self->run->heap,
                                        tks_strings_add (self->run->strings, label, -1), TKS_NONE);
  g_hash_table_insert (self->label_buckets, g_strdup (label), GUINT_TO_POINTER (bucket));
  return bucket;
}

void
tks_heap_import_samples (TksHeapImport *self, TksDecoder *decoder, TksRows rows,
                         TksCostCentreImport *cost_centres)
{
  for (gsize i = rows.first; i < rows.end && self->censuses.is_open; i++)
    {
      const TksHeapSample *sample = &decoder->heap_samples.at[i];
      const TksHeapKey *key = &decoder->keys.at[sample->key];
      guint32 *bucket = &decoder->run_buckets.at[sample->key];

      if (G_UNLIKELY (*bucket == TKS_NONE))
        *bucket = key->label != NULL
                      ? bucket_for_label (self, key->label)
                      : bucket_for_stack (
                          self, tks_cost_centre_import_stack (cost_centres, key->ids, key->depth));
      tks_census_builder_add (&self->censuses, *bucket, sample->bytes);
    }
}

void
tks_heap_import_finish (TksHeapImport *self)
{
  TksHeap *heap = &self->run->heap;

  tks_census_builder_finish (&self->censuses);
  /* A log that starts mid-run lacks the event that names the breakdown. */
  if (heap->breakdown == TKS_BREAKDOWN_UNKNOWN)
    heap->breakdown = tks_heap_guess_breakdown (heap);
}

void
tks_heap_import_clear (TksHeapImport *self)
{
  tks_column_clear (&self->censuses.latest_entries);
  tks_column_clear (&self->node_buckets);
  g_clear_pointer (&self->label_buckets, g_hash_table_unref);
}
