/* Batches are read in turn, digested on all cores, and joined to the run in file order. */
#include "import/eventlog/tks-eventlog-import.h"

#include "base/tks-error.h"
#include "base/tks-pipeline.h"
#include "import/eventlog/tks-eventlog-join.h"

#include <glib/gi18n.h>

typedef struct
{
  TksKeep keeps;
  TksBatchReader reader; /* Used while taking. */
  TksJoin join;
} Import;

static gpointer
new_digest (gpointer shared)
{
  return tks_digest_new (((Import *) shared)->keeps);
}

static gboolean
take_batch (gpointer shared, gpointer worker)
{
  return tks_batch_reader_next (&((Import *) shared)->reader, &((TksDigest *) worker)->batch);
}

static void
join_batch (gpointer shared, gpointer worker)
{
  tks_join_add (&((Import *) shared)->join, worker);
}

static void
finish (Import *self)
{
  TksJoin *join = &self->join;

  tks_damage_log_finish (&join->damage, self->reader.splitter.offset,
                         tks_census_builder_drop (&join->heap.censuses),
                         tks_source_get_fault (self->reader.source));
  tks_join_finish (join, &join->info_tables);
  join->run->events.all_types = g_ptr_array_ref (self->reader.splitter.all_types);
  tks_join_clear (join);
  tks_batch_reader_clear (&self->reader);
}

static const char *
explain_absence_of_events (const TksRun *run)
{
  if (run->problems.len == 0)
    return _ (
        "This eventlog has a header but no events. Record it again with +RTS -l, without turning every class of event off");
  if (run->problems.len == 1 && run->problems.at[0].bytes_lost < TKS_MARKER_BYTES)
    return _ (
        "This eventlog has a header but no events: the program was killed before it wrote any, or is still running. Let it finish, or with GHC 9.2 or later add +RTS --eventlog-flush-interval=1");
  return _ (
      "This eventlog has a header but no events that can be read: what follows it is cut off or damaged. Copy or record it again");
}

TksRun *
tks_import_eventlog (TksSource *source, const TksLoadOptions *options, GError **error)
{
  static const TksPipelineSteps steps = {
    .new_worker = new_digest,
    .take = take_batch,
    .work = (void (*) (gpointer)) tks_digest_run,
    .join = join_batch,
    .free_worker = (GDestroyNotify) tks_digest_free,
  };
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  Import self = { options->keeps };

  if (options->keeps != TKS_KEEP_TABLES)
    run->events.store = tks_source_keep (source);

  tks_batch_reader_init (&self.reader, source, options->batch_bytes);
  tks_join_init (&self.join, run);
  tks_pipeline_run (&steps, &self, options->n_threads);
  finish (&self);

  if (run->n_events > 0)
    return g_steal_pointer (&run);
  tks_fail (error, TKS_ERROR_NO_DATA, "%s", explain_absence_of_events (run));
  return NULL;
}
