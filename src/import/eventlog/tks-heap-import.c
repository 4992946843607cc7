#include "import/eventlog/tks-heap-import.h"

#include "base/tks-units.h"

/* Names a bucket by a stack up to this long. The stack itself is kept whole. */
#define MAX_STACK_NAME_BYTES 400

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
tks_heap_import_sample (TksHeapImport *self, const TksEvent *event, TksDecoder *decoder,
                        guint32 key, TksCostCentreImport *cost_centres)
{
  guint32 *bucket = &decoder->run_buckets.at[key];

  if (!self->censuses.is_open)
    return;
  if (G_UNLIKELY (*bucket == TKS_NONE))
    *bucket = decoder->keys.at[key].label != NULL
                  ? bucket_for_label (self, decoder->keys.at[key].label)
                  : bucket_for_stack (self, tks_cost_centre_import_stack (
                                                cost_centres, decoder, decoder->keys.at[key].node));
  tks_census_builder_add (&self->censuses, *bucket, tks_read_u64 (event->payload + 1));
}

/* Leaf first and without MAIN, as in a .hp file. */
static void
name_by_stack (TksRun *run, TksBucket *bucket)
{
  const TksStackNode *nodes = run->cost_centres->stacks.nodes.at;
  const TksFrame *frames = run->cost_centres->frames.at;
  const TksFrame *leaf = &frames[nodes[bucket->node].frame];
  g_autoptr (GString) name = g_string_new (NULL);
  guint32 node = bucket->node;

  do
    {
      const TksFrame *frame = &frames[nodes[node].frame];
      if (name->len > 0)
        g_string_append_c (name, '/');
      if (name->len > MAX_STACK_NAME_BYTES)
        {
          g_string_append (name, "…");
          break;
        }
      if (g_str_equal (frame->name, "CAF"))
        tks_frame_append_name (frame, name);
      else
        g_string_append (name, frame->name);
      node = nodes[node].parent;
    }
  while (node != TKS_ROOT && node != TKS_NONE);

  bucket->name = tks_strings_add (run->strings, name->str, (gssize) name->len);
  bucket->module = leaf->module;
  bucket->location = leaf->location;
}

static void
name_by_info_table (TksRun *run, TksBucket *bucket, const TksInfoTables *info_tables)
{
  TksInfoTable table;
  guint64 address;

  /* A miss is normal: only modules built with -finfo-table-map have entries. */
  if (!tks_parse_address (bucket->label, &address)
      || !tks_info_tables_lookup (info_tables, address, run->strings, &table))
    return;

  if (*table.binding != '\0')
    bucket->name = tks_strings_printf (run->strings, "%s (%s)", table.binding, table.table_name);
  else if (*table.table_name != '\0')
    bucket->name = table.table_name;
  bucket->module = table.module;
  bucket->location = table.location;
  bucket->info_table = (guint32) run->heap.info_tables.len;
  tks_column_append (&run->heap.info_tables, table);
}

void
tks_heap_import_finish (TksHeapImport *self, const TksInfoTables *info_tables)
{
  TksHeap *heap = &self->run->heap;

  tks_census_builder_finish (&self->censuses);
  /* A log that starts mid-run lacks the event that names the breakdown. */
  if (heap->breakdown == TKS_BREAKDOWN_UNKNOWN)
    heap->breakdown = tks_heap_guess_breakdown (heap, self->run->strings);

  for (gsize i = 0; i < heap->buckets.len; i++)
    {
      TksBucket *bucket = &heap->buckets.at[i];
      if (bucket->label == NULL)
        name_by_stack (self->run, bucket);
      else if (heap->breakdown == TKS_BREAKDOWN_INFO_TABLE)
        name_by_info_table (self->run, bucket, info_tables);
    }
  tks_heap_read_labels (heap, self->run->strings);
}

void
tks_heap_import_clear (TksHeapImport *self)
{
  tks_column_clear (&self->censuses.latest_entries);
  tks_column_clear (&self->node_buckets);
  g_clear_pointer (&self->label_buckets, g_hash_table_unref);
}
