/* The numbers within the events that a recording adds. They are stored, and docs/eventlog.md has
 * the format. */
#pragma once

#include "eventlog/tks-layouts.h"

#define TKS_RECORDING_VERSION 1

/* Their descriptions begin so, which tells them from another tool's use of the same ids. */
#define TKS_RECORDED_PREFIX "Thunkscope "

typedef enum
{
  TKS_TRIGGER_NONE,
  TKS_TRIGGER_PERF,
  TKS_TRIGGER_TIMER,
} TksTriggerKind;

typedef enum
{
  TKS_RECORDED_HASKELL,
  TKS_RECORDED_PRIVATE,
  TKS_RECORDED_ROUTINE, /* Of C or of the runtime. */
  TKS_RECORDED_RUNTIME, /* Stands for GC, or for the runtime's other work. */
  TKS_RECORDED_GAP,     /* Stands for frames that were not read. */
} TksRecordedKind;

typedef enum
{
  TKS_DOING_HASKELL,
  TKS_DOING_UNSAFE_CALL, /* Or C that a primitive has called. */
  TKS_DOING_SAFE_CALL,
  TKS_DOING_OTHER,
  TKS_DOING_GC,
} TksDoing;

typedef enum
{
  TKS_WALKED_WHOLE,
  TKS_WALKED_IN_PART,
  TKS_WALKED_NOT,
} TksWalked;

#define TKS_GC_NAME "GC"
#define TKS_GC_OR_SCHEDULER_NAME "GC and scheduler"
#define TKS_CUT_NAME "<cut>"
#define TKS_UNWALKED_NAME "<unwalked>"

static inline gboolean
tks_event_is_recorded (guint16 id)
{
  return id >= TKS_EVENT_RECORDING_BEGIN && id <= TKS_EVENT_RECORDING_END;
}
