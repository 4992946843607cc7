#include "base/tks-column.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE_BYTES ((gsize) 2 * 1024 * 1024)

/* Page faults and TLB misses are otherwise a third of building a large tree. */
gpointer
tks_prefer_huge_pages (gpointer memory, gsize size)
{
  gsize misalignment = GPOINTER_TO_SIZE (memory) % (gsize) getpagesize ();

  if (size >= 2 * HUGE_PAGE_BYTES)
    madvise ((char *) memory - misalignment, size + misalignment, MADV_HUGEPAGE);
  return memory;
}

/* Doubling costs address space, not memory: pages beyond the length are never touched. */
gpointer
tks_column_grow (gpointer items, gsize *capacity, gsize n_items, gsize item_size)
{
  *capacity = MAX (MAX (n_items, *capacity * 2), 8);
  return g_realloc_n (items, *capacity, item_size);
}

void
tks_byte_column_append (TksByteColumn *self, gconstpointer data, gsize length)
{
  /* One more, so that even an empty column has an address. */
  tks_column_reserve (self, self->len + length + 1);
  if (length > 0)
    memcpy (self->at + self->len, data, length);
  self->len += length;
}

static guint64
time_of (gconstpointer items, gsize index, gsize item_size)
{
  guint64 time_ns;
  memcpy (&time_ns, (const char *) items + index * item_size, sizeof time_ns);
  return time_ns;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return TKS_COMPARE (time_of (a, 0, 0), time_of (b, 0, 0));
}

void
tks_items_sort_by_time (gpointer items, gsize n_items, gsize item_size)
{
  for (gsize i = 1; i < n_items; i++)
    if (time_of (items, i, item_size) < time_of (items, i - 1, item_size))
      {
        g_qsort_with_data (items, (int) n_items, item_size, compare_times, NULL);
        return;
      }
}

gsize
tks_items_count_before (gconstpointer items, gsize n_items, gsize item_size, guint64 time_ns,
                        gboolean inclusive)
{
  gsize low = 0;
  gsize high = n_items;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;
      guint64 found_ns = time_of (items, middle, item_size);
      if (found_ns < time_ns || (inclusive && found_ns == time_ns))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
