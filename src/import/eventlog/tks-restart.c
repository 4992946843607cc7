#include "import/eventlog/tks-restart.h"

void
tks_restart_add_header (TksRestart *self, guint64 offset)
{
  self->offset = offset;
  self->awaits_block = offset > 0;
}

/* A restart flushes every buffer and opens it anew, while a new run opens them as it starts. */
static gboolean
turns_clock_back (const TksRun *run, const TksIndexedBlock *first)
{
  guint64 opened_ns = first->block.buffer.opened_ns;
  return first->first_ns < run->last_ns || (opened_ns > 0 && opened_ns < run->last_ns / 2);
}

static gboolean
names_another_process (TksRestart *self, const TksDecoder *decoder, const TksDecodedPart *part,
                       gsize first_item)
{
  guint32 known = self->pid;

  /* The first is among the first events of a log, or before GHC 9.2 in its last block. */
  for (gsize i = first_item; i < part->end_item && (self->pid == 0 || self->offset > 0); i++)
    if (decoder->items.at[i].id == TKS_EVENT_OSPROCESS_PID)
      self->pid = tks_read_u32 (decoder->batch.bytes.at + decoder->items.at[i].position + 4);
  return known != 0 && known != self->pid;
}

TksRestartVerdict
tks_restart_judge (TksRestart *self, TksRun *run, const TksDecoder *decoder,
                   const TksDecodedPart *part, gsize first_item)
{
  gboolean is_first = self->awaits_block && run->n_events > 0;

  if (self->verdict != TKS_SAME_RUN || part->summary.n_events == 0)
    return self->verdict;
  self->awaits_block = FALSE;
  if (part->summary.block.buffer.cap == TKS_NO_CAP
      && names_another_process (self, decoder, part, first_item))
    self->verdict = is_first ? TKS_OTHER_RUN : TKS_MIXED_RUNS;
  else if (is_first && turns_clock_back (run, &part->summary))
    self->verdict = TKS_OTHER_RUN;
  else if (is_first)
    tks_column_append (&run->gaps, (TksSpan){ run->last_ns, part->summary.first_ns });
  else if (run->gaps.len > 0)
    {
      /* Another capability can have resumed earlier. */
      TksSpan *gap = tks_column_last (&run->gaps);
      gap->end_ns = CLAMP (part->summary.first_ns, gap->start_ns, gap->end_ns);
    }
  return self->verdict;
}
