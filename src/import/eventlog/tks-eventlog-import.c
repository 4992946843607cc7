/* Batches are read in turn, decoded on all cores, and joined to the run in file order. */
#include "import/tks-importers.h"

#include "base/tks-error.h"
#include "base/tks-pipeline.h"
#include "eventlog/tks-read-ahead.h"
#include "import/eventlog/tks-eventlog-join.h"

#include <glib/gi18n.h>

typedef struct
{
  TksKeep keeps;
  TksBatchReader reader;    /* Used while taking. */
  TksReadAhead *read_ahead; /* Or NULL. */
  TksJoin join;
} Import;

static gpointer
new_decoder (gpointer shared)
{
  return tks_decoder_new (((Import *) shared)->keeps);
}

static gboolean
take_batch (gpointer shared, gpointer worker)
{
  Import *self = shared;
  TksBatch *batch = &((TksDecoder *) worker)->batch;

  return self->read_ahead != NULL ? tks_read_ahead_next (self->read_ahead, batch)
                                  : tks_batch_reader_next (&self->reader, batch);
}

static void
join_batch (gpointer shared, gpointer worker)
{
  tks_join_add (&((Import *) shared)->join, worker);
}

static void
finish (Import *self, gboolean was_stopped)
{
  TksJoin *join = &self->join;
  guint64 size = self->reader.splitter.offset;
  gboolean is_followed = join->restart.verdict != TKS_SAME_RUN;

  tks_damage_log_finish (&join->damage, is_followed ? join->restart.offset : size,
                         tks_census_builder_drop (&join->heap.censuses),
                         is_followed ? NULL : tks_byte_reader_get_fault (self->reader.byte_reader),
                         was_stopped);
  if (is_followed)
    tks_run_add_problem (join->run, join->restart.offset, size - join->restart.offset,
                         N_ ("The log of another run starts here. Only the first is shown"));
  tks_join_finish (join, &join->run->info_tables);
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
        "This eventlog has a header but no events: the program was killed before it wrote any, or is still running. Let it finish, or with GHC 9.2 or later have it call Debug.Trace.flushEventLog");
  return _ (
      "This eventlog has a header but no events that can be read: what follows it is cut off or damaged. Copy or record it again");
}

TksRun *
tks_import_eventlog (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error)
{
  static const TksPipelineSteps steps = {
    .new_worker = new_decoder,
    .take = take_batch,
    .work = (void (*) (gpointer)) tks_decoder_run,
    .join = join_batch,
    .free_worker = (GDestroyNotify) tks_decoder_free,
  };
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_EVENTLOG);
  Import self = { options->keeps };
  guint n_threads = options->n_threads > 0 ? options->n_threads : tks_count_cores ();

  if (options->keeps != TKS_KEEP_TABLES)
    run->events.store = tks_byte_reader_keep (byte_reader);

  tks_batch_reader_init (&self.reader, byte_reader, options->batch_bytes);
  tks_join_init (&self.join, run);
  /* Unpacking copies from its recent output, which is then in one core's cache. Taken in turns by
   * the workers, a packed heap log needs 40% longer. */
  if (n_threads > 1 && tks_byte_reader_is_packed (byte_reader))
    self.read_ahead = tks_read_ahead_new (&self.reader);
  tks_pipeline_run (&steps, &self, n_threads - (self.read_ahead != NULL));
  g_clear_pointer (&self.read_ahead, tks_read_ahead_free);
  finish (&self, options->was_stopped);

  if (self.join.restart.verdict == TKS_MIXED_RUNS)
    {
      tks_fail (
          error, TKS_ERROR_DAMAGED,
          _ ("This file joins the logs of different runs. Cut it before byte %lu, as head -c does"),
          (gulong) self.join.restart.offset);
      return NULL;
    }

  if (run->n_events > 0)
    return g_steal_pointer (&run);
  tks_fail (error, TKS_ERROR_NO_DATA, "%s", explain_absence_of_events (run));
  return NULL;
}
