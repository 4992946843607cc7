#include "import/eventlog/tks-gc-recorder.h"

void
tks_gc_recorder_enter (TksGcRecorder *self, guint64 time_ns, TksGcPhase phase)
{
  /* A request that came to nothing is forgotten, and so is work outside any collection. */
  if (phase == TKS_GC_PHASE_REQUESTED)
    self->len = 0;
  if (phase <= TKS_GC_PHASE_ENTERED || self->len > 0)
    tks_column_append (self, (TksStretch){ time_ns, .state = (guint8) phase });
}

static gboolean
has_requested (const TksGcRecorder *self)
{
  return self->len > 0 && self->at[0].state == TKS_GC_PHASE_REQUESTED;
}

guint64
tks_gc_recorder_get_request (const TksGcRecorder *self, guint64 fallback_ns)
{
  return has_requested (self) ? MIN (self->at[0].start_ns, fallback_ns) : fallback_ns;
}

/* Before its first round of work and after its last, the leader has chores and its helpers wait. */
static TksGcState
state_in_phase (TksGcPhase phase, gboolean has_chores)
{
  if (phase == TKS_GC_PHASE_ENTERED || phase == TKS_GC_PHASE_DONE)
    return has_chores ? TKS_GC_WORKING : TKS_GC_WAITING;
  return phase == TKS_GC_PHASE_WORKING ? TKS_GC_WORKING : TKS_GC_WAITING;
}

void
tks_gc_recorder_end (TksGcRecorder *self, TksTrack *track, guint64 time_ns, gboolean has_led)
{
  /* Logs of GHC 6.12 have no rounds, and there all of a collection counts as work. */
  gboolean has_chores = has_led || has_requested (self) || self->len == 1;

  for (gsize first = 0, end = 1; first < self->len; first = end++)
    {
      TksGcState state = state_in_phase (self->at[first].state, has_chores);
      guint64 start_ns = MIN (self->at[first].start_ns, time_ns);

      while (end < self->len && state_in_phase (self->at[end].state, has_chores) == state)
        end++;
      tks_track_insert (
          track, &(TksStretch){
                     start_ns,
                     end < self->len ? CLAMP (self->at[end].start_ns, start_ns, time_ns) : time_ns,
                     .state = (guint8) state, .detail = first == 0 ? TKS_JOINS_COLLECTION : 0 });
    }
  self->len = 0;
}
