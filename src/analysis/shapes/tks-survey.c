#include "analysis/shapes/tks-survey.h"

TksColumnSurvey *
tks_table_survey (const TksTable *table)
{
  TksColumnSurvey *survey = g_new (TksColumnSurvey, table->columns.len);
  gsize n_rows = tks_table_count_rows (table);

  for (guint i = 0; i < table->columns.len; i++)
    {
      TksCellType type = table->columns.at[i].type;
      TksMagnitudes found = { (double) INFINITY, 0 };
      gboolean has_any = i == 0 || n_rows == 0 || table->is_excerpt || type == TKS_CELL_SPARKLINE;

      for (gsize row = 0; row < n_rows && table->columns.at[i].title != NULL; row++)
        {
          TksCell cell = tks_table_get (table, row, i);
          double size = tks_cell_type_is_real (type) ? fabs (cell.real) : (double) cell.amount;

          if (!tks_cell_is_known (cell, type) || (size == 0 && type != TKS_CELL_ID))
            continue;
          has_any = TRUE;
          found = (TksMagnitudes){ MIN (found.least, size), MAX (found.largest, size) };
        }
      survey[i] = (TksColumnSurvey){ !has_any, found };
    }
  return survey;
}

TksIndexColumn
tks_table_order_columns (const TksTable *table)
{
  TksIndexColumn order = { 0 };

  for (int rank = 0; rank < 3; rank++)
    for (guint32 i = 0; i < table->columns.len; i++)
      {
        const TksTableColumn *column = &table->columns.at[i];

        if (column->title != NULL
            && rank == (column->is_extra ? 1 + (column->type != TKS_CELL_TEXT) : 0))
          tks_column_append (&order, i);
      }
  return order;
}

const char *
tks_table_find_text (const TksTable *table, gsize row, const char *key)
{
  guint column = tks_table_find_column (table, key);

  return column != TKS_UNSORTED ? tks_table_get (table, row, column).text : NULL;
}

gboolean
tks_table_get_row_range (const TksTable *table, gsize row, guint64 *start_ns, guint64 *end_ns)
{
  if (tks_table_find_column (table, "time_ns") == TKS_UNSORTED
      || tks_table_find_column (table, "duration_ns") == TKS_UNSORTED)
    return FALSE;
  *start_ns = tks_table_look_up (table, row, "time_ns").amount;
  *end_ns = *start_ns + tks_table_look_up (table, row, "duration_ns").amount;
  return TRUE;
}

char *
tks_dup_key (const char *module, const char *name)
{
  if (name == NULL || module == NULL || *module == '\0' || g_str_equal (module, name))
    return g_strdup (name != NULL ? name : "");
  return g_strconcat (module, ".", name, NULL);
}

char *
tks_dup_range_key (guint64 start_ns, guint64 end_ns)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, start_ns, end_ns);
}

char *
tks_table_dup_row_key (const TksTable *table, gsize row)
{
  guint64 start_ns;
  guint64 end_ns;

  if (tks_table_get_row_range (table, row, &start_ns, &end_ns))
    return tks_dup_range_key (start_ns, end_ns);
  return tks_dup_key (
      tks_table_find_text (table, row, "module"),
      table->columns.at[0].type == TKS_CELL_TEXT ? tks_table_get (table, row, 0).text : NULL);
}
