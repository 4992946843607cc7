/* The stretch through which a series of sizes rises, and what becomes of it afterwards. */
#pragma once

#include "base/tks-column.h"

/* Lengths are in points of the series. */
typedef struct
{
  TksRows rows;
  double gain;         /* Of its floor, which sees through spikes and saw teeth. */
  gboolean is_slowing; /* Its last third adds far less than its share. */
  gboolean is_freed;   /* Most of the gain is gone by the end of the series. */
  gsize n_level;       /* After it, near the top. */
  gsize n_after_freed;
  gboolean recurs; /* The series rose and fell before it, or rises again after it. */
} TksClimb;

/* Finds the largest rise from point @from on. Returns FALSE unless that is steady. */
gboolean tks_climb_find (const double *sizes, gsize n_sizes, gsize from, TksClimb *climb);

static inline gsize
tks_climb_get_length (const TksClimb *self)
{
  return self->rows.end - self->rows.first;
}
