/* A typed array that only grows. Unlike GArray, its items keep their type, its length has 64 bits
 * and appending is inlined, which the loader does tens of millions of times. All zeros is an empty
 * column. The macros evaluate @column more than once. */
#pragma once

#include <glib.h>
#include <string.h>

#define TKS_COLUMN(Type)                                \
  struct                                                \
  {                                                     \
    Type *at;                                           \
    gsize len;                                          \
    gsize capacity;                                     \
    gboolean is_borrowed; /* Another owns the items. */ \
  }

typedef TKS_COLUMN (guint8) TksByteColumn;
typedef TKS_COLUMN (guint32) TksIndexColumn;
typedef TKS_COLUMN (guint64) TksAmountColumn;

/* The absence of a row, wherever rows are linked by index. */
#define TKS_NONE G_MAXUINT32

/* The rows from @first up to, but without, @end. */
typedef struct
{
  gsize first;
  gsize end;
} TksRows;

/* The static analyser cannot see that a column with room has an address. */
#ifdef __clang_analyzer__
#define TKS_ASSUME(condition) __builtin_assume (condition)
#else
#define TKS_ASSUME(condition)
#endif

/* Makes room for @n_items in all. */
#define tks_column_reserve(column, n_items)                                                        \
  (G_LIKELY ((n_items) <= (column)->capacity)                                                      \
       ? (void) 0                                                                                  \
       : (void) ((column)->at = tks_column_grow ((column)->at, (column)->len, &(column)->capacity, \
                                                 n_items, sizeof *(column)->at,                    \
                                                 &(column)->is_borrowed)))

/* Gives a borrowed column memory of its own, so that its items may be changed. */
#define tks_column_own(column)                                                          \
  ((column)->at = tks_column_move_out ((column)->at, (column)->len, (column)->capacity, \
                                       sizeof *(column)->at, &(column)->is_borrowed))

#define tks_column_copy(to, from)                                                              \
  (tks_column_clear (to), (to)->at = g_memdup2 ((from)->at, (from)->len * sizeof *(from)->at), \
   (to)->len = (to)->capacity = (from)->len)

/* @to is empty, and @from outlives it and no longer changes. */
#define tks_column_borrow(to, from) \
  ((to)->at = (from)->at, (to)->len = (to)->capacity = (from)->len, (to)->is_borrowed = TRUE)

#define tks_column_append(column, ...)                \
  G_STMT_START                                        \
  {                                                   \
    __typeof__ (*(column)->at) item_ = (__VA_ARGS__); \
    tks_column_reserve (column, (column)->len + 1);   \
    TKS_ASSUME ((column)->at != NULL);                \
    (column)->at[(column)->len++] = item_;            \
  }                                                   \
  G_STMT_END

/* Appends a filler until the column holds @n_items. */
#define tks_column_pad(column, n_items, ...) \
  while ((column)->len < (n_items))          \
  tks_column_append (column, __VA_ARGS__)

/* A loop in which @item points to each in turn. An empty column may have no address to add to. */
#define tks_column_foreach(item, column)                \
  for (__typeof__ (*(column)->at) *item = (column)->at; \
       item != NULL && item < (column)->at + (column)->len; item++)

#define tks_column_last(column) (&(column)->at[(column)->len - 1])

#define tks_column_clear(column)                                              \
  (g_free ((column)->is_borrowed ? NULL : (column)->at), (column)->at = NULL, \
   (column)->len = (column)->capacity = 0, (column)->is_borrowed = FALSE)

/* The next three serve columns whose items start with a guint64 time. */

/* Sorts by time. Equal times keep their order. What is borrowed was sorted before it was published.
 */
#define tks_column_sort_by_time(column)                                            \
  tks_items_sort_by_time ((column)->at, (column)->is_borrowed ? 0 : (column)->len, \
                          sizeof *(column)->at)

/* The number of items earlier than @time_ns. */
#define tks_column_count_before(column, time_ns) \
  tks_items_count_before ((column)->at, (column)->len, sizeof *(column)->at, time_ns, FALSE)

/* The number of items no later than @time_ns. */
#define tks_column_count_until(column, time_ns) \
  tks_items_count_before ((column)->at, (column)->len, sizeof *(column)->at, time_ns, TRUE)

void tks_byte_column_append (TksByteColumn *self, gconstpointer data, gsize length);

/* As g_new0(), for an array that may be tens of megabytes and is soon written all over. */
#define tks_new_large(Type, n_items) ((Type *) tks_allocate_large (n_items, sizeof (Type)))

gpointer tks_allocate_large (gsize n_items, gsize item_size) G_GNUC_MALLOC;
gpointer tks_prefer_huge_pages (gpointer memory, gsize size);
gpointer tks_column_move_out (gpointer items, gsize len, gsize capacity, gsize item_size,
                              gboolean *is_borrowed) G_GNUC_WARN_UNUSED_RESULT;
gpointer tks_column_grow (gpointer items, gsize len, gsize *capacity, gsize n_items,
                          gsize item_size, gboolean *is_borrowed) G_GNUC_WARN_UNUSED_RESULT
    __attribute__ ((returns_nonnull));

/* Items need not be aligned. */
static inline guint64
tks_item_time (gconstpointer items, gsize index, gsize item_size)
{
  guint64 time_ns;
  memcpy (&time_ns, (const char *) items + index * item_size, sizeof time_ns);
  return time_ns;
}

void tks_items_sort_by_time (gpointer items, gsize n_items, gsize item_size);
gsize tks_items_count_before (gconstpointer items, gsize n_items, gsize item_size, guint64 time_ns,
                              gboolean inclusive);

/* For comparison functions: -1, 0 or 1. */
#define TKS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
