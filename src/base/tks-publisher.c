#include "base/tks-publisher.h"

typedef TKS_COLUMN (char) __attribute__ ((may_alias)) AnyColumn;

typedef struct
{
  gpointer items;
  gsize n_published;
} Buffer;

static void
clear_buffer (gpointer buffer)
{
  g_free (((Buffer *) buffer)->items);
}

static void
release_buffer (gpointer buffer)
{
  g_atomic_rc_box_release_full (buffer, clear_buffer);
}

GHashTable *
tks_publisher_begin (TksPublisher *self)
{
  g_clear_pointer (&self->earlier, g_hash_table_unref);
  self->earlier = self->buffers;
  self->buffers = g_hash_table_new_full (NULL, NULL, NULL, release_buffer);
  return g_hash_table_ref (self->buffers);
}

void
tks_publisher_clear (TksPublisher *self)
{
  g_clear_pointer (&self->earlier, g_hash_table_unref);
  g_clear_pointer (&self->buffers, g_hash_table_unref);
}

static Buffer *
find_buffer (const TksPublisher *self, const AnyColumn *column)
{
  return column->is_borrowed ? g_hash_table_lookup (self->earlier, column->at) : NULL;
}

void
tks_publisher_publish (TksPublisher *self, gpointer column, gsize n_items)
{
  AnyColumn *any = column;
  Buffer *buffer = find_buffer (self, any);

  if (any->at == NULL)
    return;
  buffer = buffer != NULL ? g_atomic_rc_box_acquire (buffer) : g_atomic_rc_box_new0 (Buffer);
  buffer->items = any->at;
  buffer->n_published = n_items;
  any->is_borrowed = TRUE;
  g_hash_table_insert (self->buffers, any->at, buffer);
}

gsize
tks_publisher_sort (const TksPublisher *self, gpointer column, gsize item_size, guint64 settled_ns)
{
  AnyColumn *any = column;
  const Buffer *buffer = find_buffer (self, any);
  gsize n_published = buffer != NULL ? buffer->n_published : 0;

  if (any->len == n_published)
    return n_published;

  char *tail = any->at + n_published * item_size;
  tks_items_sort_by_time (tail, any->len - n_published, item_size);
  if (n_published > 0
      && tks_item_time (tail, 0, item_size) < tks_item_time (any->at, n_published - 1, item_size))
    {
      any->at = tks_column_move_out (any->at, any->len, any->capacity, item_size,
                                     &any->is_borrowed);
      tks_items_sort_by_time (any->at, any->len, item_size);
    }
  return MAX (n_published, tks_items_count_before (any->at, any->len, item_size, settled_ns, TRUE));
}
