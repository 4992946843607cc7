#include "support/tks-growing-log.h"

void
tks_growing_log_init (TksGrowingLog *self, gconstpointer data, gsize length)
{
  TksRun *run = tks_run_new (TKS_FORMAT_EVENTLOG);

  *self = (TksGrowingLog){ data, length, .decoder = tks_decoder_new (TKS_KEEP_TABLES_AND_EVENTS) };
  tks_splitter_init (&self->splitter);
  run->events.store = tks_store_new_spool ();
  run->events.all_types = g_ptr_array_ref (self->splitter.all_types);
  tks_join_init (&self->join, run);
}

void
tks_growing_log_clear (TksGrowingLog *self)
{
  tks_join_clear (&self->join);
  tks_decoder_free (self->decoder);
  tks_splitter_clear (&self->splitter);
  tks_publisher_clear (&self->publisher);
  g_object_unref (self->join.run);
}

gboolean
tks_growing_log_extend (TksGrowingLog *self, int n_parts)
{
  TksSplitter *splitter = &self->splitter;
  TksBatch *batch = &self->decoder->batch;

  if (splitter->offset == self->length)
    return FALSE;
  batch->offset = splitter->offset;
  batch->parts.len = batch->bytes.len = 0;
  while (n_parts-- > 0 && splitter->offset < self->length)
    {
      TksPart part = { 0 };

      tks_splitter_next (splitter, self->data + splitter->offset, self->length - splitter->offset,
                         TRUE, &part);
      tks_column_append (&batch->parts, part);
    }
  tks_byte_column_append (&batch->bytes, self->data + batch->offset,
                          splitter->offset - batch->offset);
  tks_store_append (self->join.run->events.store, batch->bytes.at, batch->bytes.len);
  tks_decoder_run (self->decoder);
  tks_join_add (&self->join, self->decoder);
  return TRUE;
}

TksRun *
tks_growing_log_preview (TksGrowingLog *self, guint64 lag_ns)
{
  guint64 last_ns = self->join.run->last_ns;
  return tks_join_preview (&self->join, &self->publisher, last_ns - MIN (lag_ns, last_ns));
}

void
tks_run_forget_entries (TksRun *run)
{
  g_clear_pointer (&run->cache, tks_cache_unref);
  g_clear_pointer (&run->cost_centres->cache, tks_cache_unref);
  g_clear_pointer (&run->profiles[TKS_PROFILE_STACKS].cache, tks_cache_unref);
}
