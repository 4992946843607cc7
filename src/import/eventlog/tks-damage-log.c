#include "import/eventlog/tks-damage-log.h"

#include <glib/gi18n.h>

static const char *const texts[] = {
  [TKS_LOSS_TEAR] = N_ (
      "Garbled events were skipped. Without -threaded, GHC tears its log when it takes time and heap samples at once"),
  [TKS_LOSS_REST_OF_BLOCK] = N_ (
      "A block of capability %s is damaged, and the rest of it was skipped. The file was probably corrupted, or written by two processes"),
  [TKS_LOSS_GAP] = N_ (
      "Bytes that belong to no block were skipped. The file was probably corrupted, or written by two processes, as after forkProcess"),
  [TKS_LOSS_CUT] = N_ (
      "The events break off, and the log resumes later. Part of the file was probably lost or overwritten"),
};

static void
settle (TksDamageLog *self, TksProblem *problem)
{
  problem->time_ns = self->pending.time_ns;
  problem->dropped_census = self->pending.dropped_census;
  problem->spares_totals = self->pending.kind == TKS_LOSS_TEAR;
  self->pending = (TksLoss){ 0 };
}

static void
flush (TksDamageLog *self)
{
  const TksLoss *loss = &self->pending;

  if (loss->kind != TKS_LOSS_NONE)
    settle (self, tks_run_add_numbered_problem (self->run, loss->offset, loss->length,
                                                texts[loss->kind], loss->cap));
}

void
tks_damage_log_add (TksDamageLog *self, TksLoss loss)
{
  TksLoss *pending = &self->pending;

  if (pending->kind == loss.kind && pending->offset + pending->length == loss.offset)
    {
      pending->length += loss.length;
      pending->dropped_census |= loss.dropped_census;
      return;
    }
  flush (self);
  *pending = loss;
  pending->time_ns = loss.kind == TKS_LOSS_CUT ? self->run->last_ns : self->sound_ns;
}

void
tks_damage_log_resume (TksDamageLog *self, gboolean follows_header)
{
  if (follows_header && self->pending.kind == TKS_LOSS_CUT)
    self->pending = (TksLoss){ 0 };
  flush (self);
  self->has_ended = FALSE;
}

void
tks_damage_log_finish (TksDamageLog *self, guint64 size, gboolean dropped_census,
                       const GError *fault, gboolean was_stopped)
{
  const TksLoss *loss = &self->pending;

  /* A header that no event has followed does not move the cut. */
  if (loss->kind != TKS_LOSS_CUT && (!self->has_ended || fault != NULL))
    tks_damage_log_add (self, (TksLoss){ TKS_LOSS_CUT, size, .dropped_census = dropped_census });

  if (loss->kind != TKS_LOSS_CUT)
    flush (self);
  else if (fault != NULL)
    settle (self, tks_run_add_fault (self->run, loss->offset, loss->length, fault));
  else if (was_stopped)
    self->run->events.cut_offset = loss->offset;
  else
    settle (
        self,
        tks_run_add_problem (
            self->run, loss->offset, loss->length,
            N_ ("The log ends early: the program was probably killed or is still running, or the file was copied in part. The latest events of each capability may be missing")));
}
