/* One figure on both sides of a comparison. */

#pragma once

#include "analysis/compare/tks-side.h"
#include "analysis/shapes/tks-cell.h"

typedef struct
{
  double values[TKS_N_SIDES];
  gboolean is_present[TKS_N_SIDES];
  gboolean is_significant;
} TksChange;

static inline double
tks_change_get_difference (const TksChange *self)
{
  return self->values[TKS_AFTER] - self->values[TKS_BEFORE];
}

/* As a share of the value before; not finite for a rise from 0. */
static inline double
tks_change_get_relative (const TksChange *self)
{
  double difference = tks_change_get_difference (self);
  if (difference == 0)
    return 0;
  return self->values[TKS_BEFORE] > 0 ? difference / self->values[TKS_BEFORE] : (double) INFINITY;
}

/* One side's value, for a column of @type. */
TksCell tks_change_get_cell (const TksChange *self, TksSide side, TksCellType type);

/* "both", "new" or "vanished". */
const char *tks_change_get_status (const TksChange *self);

/* What people should know about it, such as "new" or "noise"; translated, and often empty. */
const char *tks_change_get_remark (const TksChange *self);

/* Such as "time −20.0% (5.00 s → 4.00 s)". */
char *tks_change_describe (const TksChange *self, const char *noun, TksCellType type);
