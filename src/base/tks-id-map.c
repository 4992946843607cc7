#include "base/tks-id-map.h"

static void
grow (TksIdMap *self)
{
  g_autofree TksIdSlot *old_slots = self->slots;
  gsize n_old_slots = self->n_slots;

  self->n_slots = MAX (n_old_slots * 2, 16);
  self->slots = g_new0 (TksIdSlot, self->n_slots);
  for (gsize i = 0; i < n_old_slots; i++)
    if (old_slots[i].row_plus_one != 0)
      *tks_id_map_probe (self, old_slots[i].id) = old_slots[i];
}

void
tks_id_map_set (TksIdMap *self, guint64 id, guint32 row)
{
  if (self->n_ids >= self->n_slots / 2)
    grow (self);

  TksIdSlot *slot = tks_id_map_probe (self, id);
  self->n_ids += slot->row_plus_one == 0;
  *slot = (TksIdSlot){ id, row + 1 };
}

/* Those that follow it are placed anew, as a probe for them would stop at the hole. */
void
tks_id_map_remove (TksIdMap *self, guint64 id)
{
  if (tks_id_map_lookup (self, id) == TKS_NONE)
    return;

  TksIdSlot *hole = tks_id_map_probe (self, id);
  *hole = (TksIdSlot){ 0 };
  self->n_ids--;
  for (gsize i = (gsize) (hole - self->slots) + 1;; i++)
    {
      TksIdSlot *slot = &self->slots[i & (self->n_slots - 1)];
      TksIdSlot moved = *slot;

      if (moved.row_plus_one == 0)
        return;
      *slot = (TksIdSlot){ 0 };
      *tks_id_map_probe (self, moved.id) = moved;
    }
}

void
tks_id_map_clear (TksIdMap *self)
{
  g_free (self->slots);
  *self = (TksIdMap){ 0 };
}

TksIdMap
tks_id_map_copy (const TksIdMap *self)
{
  return (TksIdMap){ g_memdup2 (self->slots, self->n_slots * sizeof (TksIdSlot)), self->n_slots,
                     self->n_ids };
}
