#include "analysis/compare/tks-change.h"

#include <glib/gi18n.h>

/* A profile has hundreds of functions, so the usual two would mark several by chance alone. */
#define SIGNIFICANT_DEVIATIONS 3

gboolean
tks_counts_differ (const double counts[TKS_N_SIDES], const double worth[TKS_N_SIDES])
{
  double difference = counts[TKS_AFTER] * worth[TKS_AFTER] - counts[TKS_BEFORE] * worth[TKS_BEFORE];
  double variance = (counts[TKS_BEFORE] + counts[TKS_AFTER])
                    * (worth[TKS_BEFORE] * worth[TKS_AFTER]);

  return fabs (difference) > SIGNIFICANT_DEVIATIONS * sqrt (variance);
}

TksCell
tks_change_get_cell (const TksChange *self, TksSide side, TksCellType type)
{
  return tks_cell_type_is_real (type) ? TKS_REAL (self->values[side])
                                      : TKS_AMOUNT (tks_round_amount (self->values[side]));
}

const char *
tks_change_get_status (const TksChange *self)
{
  return !self->is_present[TKS_BEFORE] ? "new" : !self->is_present[TKS_AFTER] ? "vanished" : "both";
}

const char *
tks_change_get_remark (const TksChange *self)
{
  if (!self->is_present[TKS_BEFORE])
    return self->is_significant ? _ ("new") : _ ("new, noise");
  if (!self->is_present[TKS_AFTER])
    return self->is_significant ? _ ("vanished") : _ ("vanished, noise");
  return self->is_significant || tks_change_get_difference (self) == 0 ? "" : _ ("noise");
}
