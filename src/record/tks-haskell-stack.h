/* From the registers of a stopped thread to what it is doing, and its stack. It needs neither a
 * symbol nor GHC's version, and believes only what it can validate. docs/record.md has the method.
 */
#pragma once

#include "eventlog/tks-recorded.h"
#include "record/tks-c-stack.h"

typedef struct
{
  guint64 time_ns;
  guint32 os_thread;
  guint32 thread; /* Haskell's, or 0. */
  guint16 cap;
  TksDoing doing; /* GC is told from other work later, by its symbols. */
  TksWalked walked;
  gsize n_c_frames;
  TksPlaces places; /* Leaf first: those of C, and then those of Haskell. */
} TksRawSample;

/* What has been learnt of one thread of the system. It starts as zeros. */
typedef struct
{
  guint64 haskell_rsp; /* All Haskell code has this. */
  guint64 latest_rsp;
  guint16 cap;
} TksThreadMemo;

typedef struct _TksWalker TksWalker;

TksWalker *tks_walker_new (TksMemory *memory);
void tks_walker_free (TksWalker *self);

/* Fills in @sample, which is empty but for its time and its thread of the system. */
void tks_walker_sample (TksWalker *self, TksRegisters registers, TksThreadMemo *memo,
                        TksRawSample *sample);
