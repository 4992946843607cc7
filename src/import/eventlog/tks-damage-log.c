#include "import/eventlog/tks-damage-log.h"

#include <glib/gi18n.h>

static void
report (TksDamageLog *self, const TksLoss *loss, const char *message)
{
  if (loss->dropped_census)
    /* Translators: %s is a sentence about damage to a file, without its full stop. */
    tks_run_add_problem (self->run, loss->offset, loss->length,
                         _ ("%s. One unfinished heap census was dropped"), message);
  else
    tks_run_add_problem (self->run, loss->offset, loss->length, "%s", message);
}

static char *
describe (const TksLoss *loss)
{
  switch (loss->kind)
    {
    case TKS_LOSS_TEAR:
      return g_strdup (_ (
          "Garbled events were skipped. Without -threaded, GHC tears its log when it takes time and heap samples at once"));
    case TKS_LOSS_REST_OF_BLOCK:
      return g_strdup_printf (
          _ ("A block of capability %u is damaged, and the rest of it was skipped. The file was probably corrupted, or written by two processes"),
          loss->cap);
    case TKS_LOSS_GAP:
      return g_strdup (_ (
          "Bytes that belong to no block were skipped. The file was probably corrupted, or written by two processes, as after forkProcess"));
    default:
      return g_strdup (_ (
          "The events break off, and the log resumes later. Part of the file was probably lost or overwritten"));
    }
}

static void
flush (TksDamageLog *self)
{
  if (self->pending.kind == TKS_LOSS_NONE)
    return;

  g_autofree char *message = describe (&self->pending);
  report (self, &self->pending, message);
  self->pending = (TksLoss){ 0 };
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
}

void
tks_damage_log_resume (TksDamageLog *self)
{
  flush (self);
  self->has_ended = FALSE;
}

void
tks_damage_log_finish (TksDamageLog *self, guint64 size, gboolean dropped_census,
                       const GError *fault)
{
  if (!self->has_ended || fault != NULL)
    tks_damage_log_add (self, (TksLoss){ TKS_LOSS_CUT, size, .dropped_census = dropped_census });

  if (self->pending.kind != TKS_LOSS_CUT)
    flush (self);
  else if (fault != NULL)
    report (self, &self->pending, fault->message);
  else
    report (
        self, &self->pending,
        _ ("The log ends early: the program was probably killed or is still running, or the file was copied in part. The latest events of each capability may be missing"));
}
