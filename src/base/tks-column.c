#include "base/tks-column.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* From this size, glibc always gives a freed block back to the system. */
#define RETURNED_BYTES ((gsize) 32 << 20)

#define HUGE_PAGE_BYTES ((gsize) 2 * 1024 * 1024)

/* In lengths of the run that is merged in. */
#define MAX_OVERLAP 4

/* Page faults and TLB misses are otherwise a third of building a large tree, and a twentieth of a
 * load. */
gpointer
tks_prefer_huge_pages (gpointer memory, gsize size)
{
  gsize misalignment = GPOINTER_TO_SIZE (memory) % (gsize) getpagesize ();

  if (size >= 2 * HUGE_PAGE_BYTES)
    madvise ((char *) memory - misalignment, size + misalignment, MADV_HUGEPAGE);
  return memory;
}

/* The C library keeps smaller blocks for reuse: 80 MB after a few questions about a log of 2 GB.
 * The rest of the block is never touched, and so takes no memory. */
gpointer
tks_allocate_large (gsize n_items, gsize item_size)
{
  gsize n_asked = n_items >= 4 * HUGE_PAGE_BYTES / item_size
                      ? MAX (n_items, RETURNED_BYTES / item_size + 1)
                      : n_items;

  return tks_prefer_huge_pages (g_malloc0_n (n_asked, item_size), n_items * item_size);
}

gpointer
tks_column_move_out (gpointer items, gsize len, gsize capacity, gsize item_size,
                     gboolean *is_borrowed)
{
  if (!*is_borrowed)
    return items;
  *is_borrowed = FALSE;
  return memcpy (g_malloc_n (MAX (capacity, 1), item_size), items, len * item_size);
}

/* Doubling costs address space, not memory: pages beyond the length are never touched. */
gpointer
tks_column_grow (gpointer items, gsize len, gsize *capacity, gsize n_items, gsize item_size,
                 gboolean *is_borrowed)
{
  *capacity = MAX (MAX (n_items, *capacity * 2), 8);
  items = *is_borrowed ? tks_column_move_out (items, len, *capacity, item_size, is_borrowed)
                       : g_realloc_n (items, *capacity, item_size);
  return tks_prefer_huge_pages (items, *capacity * item_size);
}

void
tks_byte_column_append (TksByteColumn *self, gconstpointer data, gsize length)
{
  /* One more, so that even an empty column has an address. */
  tks_column_reserve (self, self->len + length + 1);
  g_assert (self->at != NULL);
  if (length > 0)
    memcpy (self->at + self->len, data, length);
  self->len += length;
}

static gsize
end_of_run (const char *items, gsize first, gsize n_items, gsize item_size)
{
  gsize end = MIN (first + 1, n_items);

  while (end < n_items
         && tks_item_time (items, end, item_size) >= tks_item_time (items, end - 1, item_size))
    end++;
  return end;
}

/* Merges the sorted runs [@first, @middle) and [@middle, @end). */
static void
merge_runs (char *items, gsize first, gsize middle, gsize end, gsize size, TksByteColumn *scratch)
{
  gsize last_word = size - sizeof (guint64);

  scratch->len = 0;
  tks_byte_column_append (scratch, items + first * size, (middle - first) * size);

  for (gsize left = 0, right = middle, to = first; left < middle - first; to++)
    {
      gboolean takes_right = right < end
                             && tks_item_time (items, right, size)
                                    < tks_item_time (scratch->at, left, size);
      const char *from = takes_right ? items + right++ * size
                                     : (const char *) scratch->at + left++ * size;

      /* Word by word, which beats a call. The last word may overlap the one before. */
      for (gsize word = 0; word < last_word; word += sizeof (guint64))
        memcpy (items + to * size + word, from + word, sizeof (guint64));
      memcpy (items + to * size + last_word, from + last_word, sizeof (guint64));
    }
}

/* Merges the run at @first with the next, and with more for as long as they overlap little. Only
 * the overlap is moved. Returns the end of the result. */
static gsize
merge_onwards (char *items, gsize first, gsize n_items, gsize size, TksByteColumn *scratch)
{
  gsize middle = end_of_run (items, first, n_items, size);

  for (gboolean is_second = TRUE; middle < n_items; is_second = FALSE)
    {
      gsize end = end_of_run (items, middle, n_items, size);
      gsize start = first
                    + tks_items_count_before (items + first * size, middle - first, size,
                                              tks_item_time (items, middle, size), TRUE);

      if (!is_second && middle - start > MAX_OVERLAP * (end - middle))
        break;
      merge_runs (items, start, middle, end, size, scratch);
      middle = end;
    }
  return middle;
}

/* What a log gives is a few long runs that are in order already, one for each block. Merging those
 * mostly takes one pass and little memory, where g_qsort_with_data() would take twenty and a copy.
 */
void
tks_items_sort_by_time (gpointer items, gsize n_items, gsize item_size)
{
  TksByteColumn scratch = { 0 };

  for (gsize end; (end = merge_onwards (items, 0, n_items, item_size, &scratch)) < n_items;)
    while (end < n_items)
      end = merge_onwards (items, end, n_items, item_size, &scratch);
  tks_column_clear (&scratch);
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
      guint64 found_ns = tks_item_time (items, middle, item_size);
      if (found_ns < time_ns || (inclusive && found_ns == time_ns))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
