/* Turns the events of one capability within a collection into stretches of work and waiting. */
#pragma once

#include "model/tks-runtime.h"

typedef enum
{
  TKS_GC_PHASE_REQUESTED,
  TKS_GC_PHASE_ENTERED,
  TKS_GC_PHASE_WORKING,
  TKS_GC_PHASE_IDLE,
  TKS_GC_PHASE_DONE,
} TksGcPhase;

/* The phases of the collection under way. Their state is a TksGcPhase. */
typedef TKS_COLUMN (TksStretch) TksGcRecorder;

void tks_gc_recorder_enter (TksGcRecorder *self, guint64 time_ns, TksGcPhase phase);

/* When this capability asked for the collection under way; else @fallback_ns. */
guint64 tks_gc_recorder_get_request (const TksGcRecorder *self, guint64 fallback_ns);

void tks_gc_recorder_end (TksGcRecorder *self, TksTrack *track, guint64 time_ns, gboolean has_led);
