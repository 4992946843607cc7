#include "analysis/runtime/tks-thread-groups.h"

#include <glib/gi18n.h>

/* Both tables begin with these, in some order, and then have a time for each state. */
#define FIRST_STATE 2

static char *
dup_pattern (const GRegex *numbers, const char *label)
{
  g_autofree char *name = *label != '\0' ? g_strconcat (label, " (0)", NULL)
                                         : g_strdup_printf (_ ("Thread %u"), 0);
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *general = g_regex_replace_literal (numbers, escaped, -1, 0, "\\d+", 0, NULL);

  return g_strconcat ("^", general, "$", NULL);
}

TksTable *
tks_thread_group_table_new (const TksTable *threads)
{
  TksTable *table = tks_table_new (threads->owner, threads->columns.at, threads->columns.len);
  g_autoptr (GRegex) numbers = g_regex_new ("[0-9]+", 0, 0, NULL);
  g_autoptr (GHashTable) rows = g_hash_table_new (g_str_hash, g_str_equal);

  table->columns.at[0] = (TksTableColumn){ "label", _ ("Label"), TKS_CELL_TEXT };
  table->columns.at[1] = (TksTableColumn){ "threads", _ ("Threads"), TKS_CELL_COUNT };
  tks_column_append (&table->columns, (TksTableColumn){ "pattern", NULL, TKS_CELL_TEXT });
  for (gsize i = 0; i < tks_table_count_rows (threads); i++)
    {
      const char *label = tks_table_look_up (threads, i, "label").text;
      g_autofree char *group = label != NULL && *label != '\0'
                                   ? g_regex_replace_literal (numbers, label, -1, 0, "#", 0, NULL)
                                   : g_strdup (_ ("Without a label"));
      gsize row = GPOINTER_TO_SIZE (g_hash_table_lookup (rows, group));

      if (row == 0)
        {
          row = tks_table_count_rows (table) + 1;
          g_hash_table_insert (rows, group, GSIZE_TO_POINTER (row));
          tks_column_append (&table->subjects, (guint32) row - 1);
          tks_column_append (&table->cells, tks_table_take_text (table, g_steal_pointer (&group)));
          tks_column_pad (&table->cells, row * table->columns.len - 1, TKS_AMOUNT (0));
          tks_column_append (
              &table->cells,
              tks_table_take_text (table, dup_pattern (numbers, label != NULL ? label : "")));
        }

      TksCell *cells = table->cells.at + (row - 1) * table->columns.len;
      cells[1].amount++;
      for (guint column = FIRST_STATE; column < threads->columns.len; column++)
        cells[column].amount += tks_table_get (threads, i, column).amount;
    }
  tks_table_set_order (table, "running_ns");
  return table;
}
