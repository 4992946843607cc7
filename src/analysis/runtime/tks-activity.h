/* The whole run at a glance, in a fixed number of slices of time. */
#pragma once

#include "analysis/shapes/tks-query.h"

#define TKS_ACTIVITY_SLICES 2048

/* All values are from 0 to 1. */
typedef struct
{
  float running[TKS_ACTIVITY_SLICES];    /* Of all capabilities' time. */
  float collecting[TKS_ACTIVITY_SLICES]; /* Of elapsed time. */
  float heap[TKS_ACTIVITY_SLICES];       /* Of the peak; NAN before and after the readings. */
  gboolean has_running;                  /* Otherwise it was not recorded. */
  gboolean has_collecting;
} TksActivity;

/* What the heap line goes through: the censuses, or else the live data. Clear it after use. */
TksGauge tks_activity_list_readings (const TksRun *run);

/* Free it with g_free(). Time samples stand in for the events that a log lacks. */
TksActivity *tks_activity_new (const TksRun *run);
