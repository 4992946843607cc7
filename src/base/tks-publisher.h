/* Lets other threads read what a growing column holds so far, without a copy.
 *
 * A published column no longer owns its memory: a buffer does, and lasts as long as any reader's.
 * The column still appends in place, beyond what readers see, and moves out when it is full. */
#pragma once

#include "base/tks-column.h"

/* All zeros has published nothing. */
typedef struct
{
  GHashTable *earlier; /* The buffers of the round before, by address. */
  GHashTable *buffers;
} TksPublisher;

/* Starts a round, in which every column that was ever published must be published again. Returns a
 * reference to the round's buffers, for the reader to keep. */
GHashTable *tks_publisher_begin (TksPublisher *self);
void tks_publisher_clear (TksPublisher *self);

/* Makes @view the first @n_items of @column, which must never change from now on. */
#define tks_column_publish(publisher, view, column, n_items)                \
  (tks_publisher_publish (publisher, column, n_items), *(view) = *(column), \
   (view)->len = (view)->capacity = (n_items))

/* Sorts @column by time, and publishes what is no later than @settled_ns. Only an item that is
 * earlier than one published before makes it copy the column. */
#define tks_column_publish_sorted(publisher, view, column, settled_ns)                           \
  G_STMT_START                                                                                   \
  {                                                                                              \
    gsize n_settled_ = tks_publisher_sort (publisher, column, sizeof *(column)->at, settled_ns); \
    tks_column_publish (publisher, view, column, n_settled_);                                    \
  }                                                                                              \
  G_STMT_END

void tks_publisher_publish (TksPublisher *self, gpointer column, gsize n_items);
gsize tks_publisher_sort (const TksPublisher *self, gpointer column, gsize item_size,
                          guint64 settled_ns);
