#include "analysis/compare/tks-change.h"

#include <glib/gi18n.h>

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

char *
tks_change_describe (const TksChange *self, const char *noun, TksCellType type)
{
  g_autofree char *relative = tks_cell_format (TKS_REAL (tks_change_get_relative (self)),
                                               TKS_CELL_SHARE_CHANGE);
  g_autofree char *before = tks_cell_format (tks_change_get_cell (self, TKS_BEFORE, type), type);
  g_autofree char *after = tks_cell_format (tks_change_get_cell (self, TKS_AFTER, type), type);

  return g_strdup_printf ("%s%s%s (%s → %s)", noun, *relative != '\0' ? " " : "", relative, before,
                          after);
}
