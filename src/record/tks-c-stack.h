/* Unwinds C frames by .eh_frame. Haskell code has no entries there, so that is where it stops. */
#pragma once

#include "base/tks-id-map.h"
#include "record/tks-memory.h"

/* Numbered as in DWARF for x86-64. */
enum
{
  TKS_RBP = 6, /* In Haskell code, Sp; */
  TKS_RSP = 7,
  TKS_R13 = 13, /* and BaseReg. */
  TKS_RIP = 16,
  TKS_N_REGISTERS,
};

typedef struct
{
  guint64 values[TKS_N_REGISTERS];
  guint64 thread_pointer;
} TksRegisters;

typedef struct
{
  guint8 outcome;
  guint8 base; /* The register that the frame's address is an offset from. */
  gint32 offset;
  guint16 saved_at[TKS_N_REGISTERS]; /* So far below that address; or 0. */
} TksUnwindRule;

/* All zeros knows no rules yet. */
typedef struct
{
  TKS_COLUMN (TksUnwindRule) rules;
  TksIdMap indices;
} TksUnwinder;

/* Adds the C frames to @places, leaf first, and leaves @registers as they were before those.
 * Returns whether that is in code without an entry. */
gboolean tks_unwinder_run (TksUnwinder *self, TksMemory *memory, TksRegisters *registers,
                           TksPlaces *places);
void tks_unwinder_clear (TksUnwinder *self);
