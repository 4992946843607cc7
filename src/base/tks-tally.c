#include "base/tks-tally.h"

struct _TksShelf
{
  GMutex lock;
  GHashTable *tallies; /* By kind. */
};

static void
free_tally (gpointer data)
{
  TksTally *self = data;

  tks_tally_start_over (self);
  tks_column_clear (&self->premises);
  g_free (self);
}

TksShelf *
tks_shelf_new (void)
{
  TksShelf *self = g_atomic_rc_box_new0 (TksShelf);

  g_mutex_init (&self->lock);
  self->tallies = g_hash_table_new_full (NULL, NULL, NULL, free_tally);
  return self;
}

TksShelf *
tks_shelf_ref (TksShelf *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
clear_shelf (gpointer data)
{
  TksShelf *self = data;

  g_hash_table_unref (self->tallies);
  g_mutex_clear (&self->lock);
}

void
tks_shelf_unref (TksShelf *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_shelf);
}

gpointer
tks_tally_take (TksShelf *shelf, const TksTallyKind *kind, gconstpointer premises, gsize n_bytes)
{
  TksTally *self = NULL;

  if (shelf != NULL)
    {
      g_mutex_lock (&shelf->lock);
      g_hash_table_steal_extended (shelf->tallies, kind, NULL, (gpointer *) &self);
      g_mutex_unlock (&shelf->lock);
    }
  if (self == NULL)
    {
      self = g_malloc0 (kind->size);
      *self = (TksTally){ kind, shelf };
    }
  if (self->premises.len > n_bytes
      || (self->premises.len > 0 && memcmp (self->premises.at, premises, self->premises.len) != 0))
    tks_tally_start_over (self);
  self->premises.len = 0;
  tks_byte_column_append (&self->premises, premises, n_bytes);
  return self;
}

void
tks_tally_put_back (gpointer self)
{
  TksShelf *shelf = ((TksTally *) self)->shelf;

  if (shelf == NULL)
    {
      free_tally (self);
      return;
    }
  g_mutex_lock (&shelf->lock);
  g_hash_table_insert (shelf->tallies, (gpointer) ((TksTally *) self)->kind, self);
  g_mutex_unlock (&shelf->lock);
}

void
tks_tally_start_over (gpointer self)
{
  TksTally old = *(TksTally *) self;

  if (old.kind->clear != NULL)
    old.kind->clear (self);
  tks_shelf_unref (old.dependants);
  memset (self, 0, old.kind->size);
  *(TksTally *) self = (TksTally){ old.kind, old.shelf, old.premises };
}

/* Rows are only ever added, each after those of the same time. So any that has come in among the
 * ones added so far is earlier than the last of them. */
TksRows
tks_tally_advance_over (gpointer self, gconstpointer items, gsize n_items, gsize item_size,
                        TksRows rows)
{
  TksTally *tally = self;

  if (tally->rows.first != rows.first || tally->rows.end > rows.end
      || tks_items_count_before (items, n_items, item_size, tally->last_ns, FALSE)
             != tally->n_earlier)
    tks_tally_start_over (self);

  TksRows fresh = { MAX (rows.first, tally->rows.end), rows.end };
  tally->rows = rows;
  tally->last_ns = rows.end > 0 ? tks_item_time (items, rows.end - 1, item_size) : 0;
  tally->n_earlier = tks_items_count_before (items, n_items, item_size, tally->last_ns, FALSE);
  return fresh;
}

TksShelf *
tks_tally_dup_dependants (gpointer self)
{
  TksTally *tally = self;

  if (tally->shelf != NULL && tally->dependants == NULL)
    tally->dependants = tks_shelf_new ();
  return tks_shelf_ref (tally->dependants);
}
