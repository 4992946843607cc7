/* Whether the heap grows like a leak, and which bands explain it. docs/findings.md has the
 * method. */
#pragma once

#include "model/tks-run.h"

#define TKS_MAX_SUSPECTS 6

/* With fewer censuses, a shape can be chance. */
#define TKS_ENOUGH_CENSUSES 10

typedef struct
{
  guint32 bucket;
  TksRows censuses; /* Through which it grows. */
  double gain;
  double growth; /* The least-squares slope through them, in bytes per second; NAN if untimed. */
  double fit;
  gboolean is_thunk;
} TksSuspect;

/* Bands that rise together, the likely cause first. */
typedef struct
{
  TksRows censuses; /* Through which the whole heap grows. */
  TksSuspect suspects[TKS_MAX_SUSPECTS];
  gsize n_suspects; /* 0 if there is no leak. */
} TksLeak;

TksLeak tks_leak_find (const TksHeap *heap, const TksGauge *live, TksRows censuses);
