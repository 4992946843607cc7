#include "analysis/shapes/tks-table.h"

TksTable *
tks_table_new (gpointer owner, const TksTableColumn *columns, gsize n_columns)
{
  TksTable *self = g_atomic_rc_box_new0 (TksTable);

  g_set_object (&self->owner, owner);
  self->sort_column = TKS_UNSORTED;
  self->texts = g_ptr_array_new_with_free_func (g_free);
  for (gsize i = 0; i < n_columns; i++)
    tks_column_append (&self->columns, columns[i]);
  return self;
}

TksTable *
tks_table_ref (TksTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_table (gpointer data)
{
  TksTable *self = data;

  g_clear_object (&self->owner);
  tks_column_clear (&self->columns);
  tks_column_clear (&self->cells);
  tks_column_clear (&self->subjects);
  tks_column_clear (&self->branches);
  g_clear_pointer (&self->attachment, g_bytes_unref);
  g_ptr_array_unref (self->texts);
}

void
tks_table_unref (TksTable *self)
{
  g_atomic_rc_box_release_full (self, clear_table);
}

void
tks_table_reserve (TksTable *self, gsize n_rows)
{
  tks_column_reserve (&self->subjects, n_rows);
  tks_column_reserve (&self->cells, n_rows * self->columns.len);
}

void
tks_table_add_row (TksTable *self, guint32 subject, const TksCell *cells)
{
  tks_column_append (&self->subjects, subject);
  for (gsize i = 0; i < self->columns.len; i++)
    tks_column_append (&self->cells, cells[i]);
}

TksTrend
tks_table_get_trend (const TksTable *self, gsize row, guint column)
{
  if (!self->columns.at[column].is_judged || !tks_table_get (self, row, column + 1).amount)
    return TKS_TREND_NONE;
  return tks_table_get (self, row, column).real > 0 ? TKS_TREND_WORSE : TKS_TREND_BETTER;
}

gboolean
tks_table_row_is_noise (const TksTable *self, gsize row)
{
  gboolean is_judged = FALSE;

  for (guint column = 0; column < self->columns.len; column++)
    {
      if (tks_table_get_trend (self, row, column) != TKS_TREND_NONE)
        return FALSE;
      is_judged |= self->columns.at[column].is_judged;
    }
  return is_judged;
}

TksCell
tks_table_take_text (TksTable *self, char *text)
{
  g_ptr_array_add (self->texts, text);
  return TKS_TEXT (text);
}

char *
tks_table_to_text (const TksTable *self, const guint32 *rows, gsize n_rows)
{
  GString *text = g_string_new (NULL);

  for (gsize line = 0; line <= n_rows; line++)
    {
      for (guint i = 0; i < self->columns.len; i++)
        {
          const TksTableColumn *column = &self->columns.at[i];
          if (column->title == NULL || column->type == TKS_CELL_SPARKLINE)
            continue;

          g_autofree char *cell = line > 0 ? tks_cell_format (
                                      tks_table_get (self, rows[line - 1], i), column->type)
                                           : g_strdup (column->title);
          g_string_append_c (g_string_append (text, cell), '\t');
        }
      text->str[text->len - 1] = '\n';
    }
  return g_string_free (text, FALSE);
}

static gboolean
row_matches (const TksTable *self, gsize row, gconstpointer pattern)
{
  for (guint i = 0; i < self->columns.len; i++)
    {
      const TksTableColumn *column = &self->columns.at[i];
      TksCell cell = tks_table_get (self, row, i);

      if (column->type == TKS_CELL_TEXT && column->title != NULL && cell.text != NULL
          && g_regex_match (pattern, cell.text, G_REGEX_MATCH_DEFAULT, NULL))
        return TRUE;
    }
  return FALSE;
}

static TksTable *
copy_without_rows (const TksTable *self)
{
  TksTable *copy = tks_table_new (self->owner, self->columns.at, self->columns.len);

  g_ptr_array_unref (copy->texts);
  copy->texts = g_ptr_array_ref (self->texts);
  copy->attachment = self->attachment != NULL ? g_bytes_ref (self->attachment) : NULL;
  copy->sort_column = self->sort_column;
  copy->sort_descending = self->sort_descending;
  copy->is_excerpt = self->is_excerpt;
  return copy;
}

TksTable *
tks_table_slice (const TksTable *self, gsize first, gsize end)
{
  TksTable *copy = copy_without_rows (self);

  copy->is_outline = self->is_outline;
  for (gsize row = first; row < end; row++)
    {
      tks_table_add_row (copy, self->subjects.at[row], &self->cells.at[row * self->columns.len]);
      if (self->is_outline)
        tks_column_append (&copy->branches, self->branches.at[row]);
    }
  return copy;
}

TksTable *
tks_table_select (const TksTable *self,
                  gboolean (*keeps) (const TksTable *table, gsize row, gconstpointer data),
                  gconstpointer data)
{
  TksTable *copy = copy_without_rows (self);

  for (gsize row = 0; row < tks_table_count_rows (self); row++)
    if (keeps (self, row, data))
      tks_table_add_row (copy, self->subjects.at[row], &self->cells.at[row * self->columns.len]);
  return copy;
}

TksTable *
tks_table_filter (const TksTable *self, const GRegex *pattern)
{
  return pattern != NULL ? tks_table_select (self, row_matches, pattern)
                         : tks_table_slice (self, 0, tks_table_count_rows (self));
}

guint
tks_table_find_column (const TksTable *self, const char *key)
{
  for (guint i = 0; i < self->columns.len; i++)
    if (g_strcmp0 (self->columns.at[i].key, key) == 0)
      return i;
  return TKS_UNSORTED;
}

void
tks_table_set_order (TksTable *self, const char *key)
{
  self->sort_column = tks_table_find_column (self, key);
  g_return_if_fail (self->sort_column != TKS_UNSORTED);
  self->sort_descending = self->columns.at[self->sort_column].type != TKS_CELL_TEXT;
}

typedef struct
{
  const TksTable *table;
  guint column;
  int direction;
} Order;

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Order *order = user_data;

  return order->direction
         * tks_cell_compare (tks_table_get (order->table, *(const guint32 *) a, order->column),
                             tks_table_get (order->table, *(const guint32 *) b, order->column),
                             order->table->columns.at[order->column].type);
}

guint32 *
tks_table_sort (const TksTable *self, guint column, gboolean descending)
{
  gsize n_rows = tks_table_count_rows (self);
  guint32 *rows = g_new (guint32, n_rows + 1);
  Order order = { self, column, descending ? -1 : 1 };

  for (guint32 row = 0; row < n_rows; row++)
    rows[row] = row;
  if (column != TKS_UNSORTED)
    g_qsort_with_data (rows, (int) n_rows, sizeof *rows, compare_rows, &order);
  return rows;
}

guint32 *
tks_table_dup_order (const TksTable *self)
{
  return self->sort_column != TKS_UNSORTED
             ? tks_table_sort (self, self->sort_column, self->sort_descending)
             : NULL;
}
