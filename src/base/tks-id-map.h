/* A hash table from 64-bit ids to row numbers. GHashTable would need an allocation for each key
 * and two calls for each look-up, and interning stacks does millions. All zeros is an empty map. */
#pragma once

#include "base/tks-column.h"

typedef struct
{
  guint64 id;
  guint32 row_plus_one; /* 0 marks a free slot. */
} TksIdSlot;

typedef struct
{
  TksIdSlot *slots;
  gsize n_slots; /* A power of two, at least twice @n_ids. */
  gsize n_ids;
} TksIdMap;

static inline gsize
tks_hash_id (guint64 id)
{
  return (id ^ id >> 29) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32;
}

static inline TksIdSlot *
tks_id_map_probe (const TksIdMap *self, guint64 id)
{
  gsize first = tks_hash_id (id);
  const TksIdSlot *home = &self->slots[first & (self->n_slots - 1)];

  /* Up to a quarter are not in their first slot, which as a branch would be mispredicted. */
  for (gsize i = first + (gsize) ((home->id != id) & (home->row_plus_one != 0));; i++)
    {
      TksIdSlot *slot = &self->slots[i & (self->n_slots - 1)];
      if (slot->id == id || slot->row_plus_one == 0)
        return slot;
    }
}

/* Returns TKS_NONE for an id that is not there. */
static inline guint32
tks_id_map_lookup (const TksIdMap *self, guint64 id)
{
  return self->n_slots == 0 ? TKS_NONE : tks_id_map_probe (self, id)->row_plus_one - 1;
}

/* Has the memory fetched that a look-up of @id will soon read. */
static inline void
tks_id_map_prefetch (const TksIdMap *self, guint64 id)
{
  if (self->n_slots > 0)
    __builtin_prefetch (&self->slots[tks_hash_id (id) & (self->n_slots - 1)]);
}

void tks_id_map_set (TksIdMap *self, guint64 id, guint32 row);
void tks_id_map_remove (TksIdMap *self, guint64 id);
TksIdMap tks_id_map_copy (const TksIdMap *self);
void tks_id_map_clear (TksIdMap *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksIdMap, tks_id_map_clear)
