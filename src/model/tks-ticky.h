/* The counters of a -ticky build. */
#pragma once

#include "model/tks-heap.h"

/* Text that the log does not give is NULL. */
typedef struct
{
  const char *name;           /* Its address, if the log has no definition. */
  const char *arguments;      /* A letter for the kind of each. */
  const char *free_variables; /* Likewise. */
  TksInfoTable info;
  guint64 address; /* Of that table, or 0. */
  const char *raw_name;
} TksTickyCounter;

/* What was counted since the counter's previous sample. */
typedef struct
{
  guint64 time_ns;
  guint64 entries;
  guint64 allocs; /* Bytes allocated by this code. */
  guint64 allocd; /* Bytes allocated for this closure; needs -ticky-allocd. */
  guint32 counter;
} TksTickySample;

typedef struct
{
  TKS_COLUMN (TksTickyCounter) counters;
  TKS_COLUMN (TksTickySample) samples; /* By time. */
} TksTicky;
