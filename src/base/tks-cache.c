#include "base/tks-cache.h"

struct _TksCache
{
  GMutex lock;
  GHashTable *entries; /* By kind. */
};

static void
free_entry (gpointer data)
{
  TksCacheEntry *self = data;

  tks_cache_entry_start_over (self);
  tks_column_clear (&self->premises);
  g_free (self);
}

TksCache *
tks_cache_new (void)
{
  TksCache *self = g_atomic_rc_box_new0 (TksCache);

  g_mutex_init (&self->lock);
  self->entries = g_hash_table_new_full (NULL, NULL, NULL, free_entry);
  return self;
}

TksCache *
tks_cache_ref (TksCache *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
clear_cache (gpointer data)
{
  TksCache *self = data;

  g_hash_table_unref (self->entries);
  g_mutex_clear (&self->lock);
}

void
tks_cache_unref (TksCache *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_cache);
}

gpointer
tks_cache_take (TksCache *cache, const TksCacheEntryKind *kind, gconstpointer premises,
                gsize n_bytes)
{
  TksCacheEntry *self = NULL;

  if (cache != NULL)
    {
      g_mutex_lock (&cache->lock);
      g_hash_table_steal_extended (cache->entries, kind, NULL, (gpointer *) &self);
      g_mutex_unlock (&cache->lock);
    }
  if (self == NULL)
    {
      self = g_malloc0 (kind->size);
      *self = (TksCacheEntry){ kind, cache };
    }
  if (self->premises.len > n_bytes
      || (self->premises.len > 0 && memcmp (self->premises.at, premises, self->premises.len) != 0))
    tks_cache_entry_start_over (self);
  self->premises.len = 0;
  tks_byte_column_append (&self->premises, premises, n_bytes);
  return self;
}

void
tks_cache_put_back (gpointer self)
{
  TksCache *cache = ((TksCacheEntry *) self)->cache;

  if (cache == NULL)
    {
      free_entry (self);
      return;
    }
  g_mutex_lock (&cache->lock);
  g_hash_table_insert (cache->entries, (gpointer) ((TksCacheEntry *) self)->kind, self);
  g_mutex_unlock (&cache->lock);
}

void
tks_cache_entry_start_over (gpointer self)
{
  TksCacheEntry old = *(TksCacheEntry *) self;

  if (old.kind->clear != NULL)
    old.kind->clear (self);
  tks_cache_unref (old.dependants);
  memset (self, 0, old.kind->size);
  *(TksCacheEntry *) self = (TksCacheEntry){ old.kind, old.cache, old.premises };
}

/* Rows are only ever added, each after those of the same time. So any that has come in among the
 * ones added so far is earlier than the last of them. */
TksRows
tks_cache_entry_advance_over (gpointer self, gconstpointer items, gsize n_items, gsize item_size,
                              TksRows rows)
{
  TksCacheEntry *entry = self;

  if (entry->rows.first != rows.first || entry->rows.end > rows.end
      || tks_items_count_before (items, n_items, item_size, entry->last_ns, FALSE)
             != entry->n_earlier)
    tks_cache_entry_start_over (self);

  TksRows fresh = { MAX (rows.first, entry->rows.end), rows.end };
  entry->rows = rows;
  entry->last_ns = rows.end > 0 ? tks_item_time (items, rows.end - 1, item_size) : 0;
  entry->n_earlier = tks_items_count_before (items, n_items, item_size, entry->last_ns, FALSE);
  return fresh;
}

TksCache *
tks_cache_entry_dup_dependants (gpointer self)
{
  TksCacheEntry *entry = self;

  if (entry->cache != NULL && entry->dependants == NULL)
    entry->dependants = tks_cache_new ();
  return tks_cache_ref (entry->dependants);
}
