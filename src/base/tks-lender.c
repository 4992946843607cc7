#include "base/tks-lender.h"

typedef TKS_COLUMN (char) __attribute__ ((may_alias)) AnyColumn;

typedef struct
{
  gpointer items;
  gsize n_lent;
} Loan;

static void
clear_loan (gpointer loan)
{
  g_free (((Loan *) loan)->items);
}

static void
release_loan (gpointer loan)
{
  g_atomic_rc_box_release_full (loan, clear_loan);
}

GHashTable *
tks_lender_begin (TksLender *self)
{
  g_clear_pointer (&self->earlier, g_hash_table_unref);
  self->earlier = self->loans;
  self->loans = g_hash_table_new_full (NULL, NULL, NULL, release_loan);
  return g_hash_table_ref (self->loans);
}

void
tks_lender_clear (TksLender *self)
{
  g_clear_pointer (&self->earlier, g_hash_table_unref);
  g_clear_pointer (&self->loans, g_hash_table_unref);
}

static Loan *
find_loan (const TksLender *self, const AnyColumn *column)
{
  return column->is_borrowed ? g_hash_table_lookup (self->earlier, column->at) : NULL;
}

void
tks_lender_lend (TksLender *self, gpointer column, gsize n_items)
{
  AnyColumn *any = column;
  Loan *loan = find_loan (self, any);

  if (any->at == NULL)
    return;
  loan = loan != NULL ? g_atomic_rc_box_acquire (loan) : g_atomic_rc_box_new0 (Loan);
  loan->items = any->at;
  loan->n_lent = n_items;
  any->is_borrowed = TRUE;
  g_hash_table_insert (self->loans, any->at, loan);
}

gsize
tks_lender_sort (const TksLender *self, gpointer column, gsize item_size, guint64 settled_ns)
{
  AnyColumn *any = column;
  const Loan *loan = find_loan (self, any);
  gsize n_lent = loan != NULL ? loan->n_lent : 0;

  if (any->len == n_lent)
    return n_lent;

  char *tail = any->at + n_lent * item_size;
  tks_items_sort_by_time (tail, any->len - n_lent, item_size);
  if (n_lent > 0
      && tks_item_time (tail, 0, item_size) < tks_item_time (any->at, n_lent - 1, item_size))
    {
      any->at = tks_column_move_out (any->at, any->len, any->capacity, item_size,
                                     &any->is_borrowed);
      tks_items_sort_by_time (any->at, any->len, item_size);
    }
  return MAX (n_lent, tks_items_count_before (any->at, any->len, item_size, settled_ns, TRUE));
}
