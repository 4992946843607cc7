/* CSV with the keys and the plain numbers of the JSON reports. */
#include "export/tks-export.h"
#include "view/reports/tks-tables.h"

/* A spreadsheet would run text that starts like a formula, even within quotes. */
static void
append_text (GString *line, const char *text)
{
  g_autoptr (GString) cell = g_string_new (
      *text != '\0' && strchr ("=+-@", text[strspn (text, " ")]) != NULL ? "'" : "");

  tks_string_append_printable (cell, text, -1);
  if (strpbrk (cell->str, "\",;") == NULL)
    tks_string_append (line, cell->str);
  else
    {
      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_printf (line, "\"%s\"", cell->str);
    }
}

/* As a row, the line of keys. */
#define KEYS G_MAXSIZE
static void
append_row (GString *line, const TksTable *table, gsize row)
{
  if (table->is_outline)
    g_string_append_printf (line, row == KEYS ? "depth," : "%u,",
                            row == KEYS ? 0 : table->branches.at[row].depth);
  for (guint i = 0; i < table->columns.len; i++)
    {
      const TksTableColumn *column = &table->columns.at[i];
      if (column->key == NULL)
        continue;

      g_autofree char *cell = row == KEYS ? g_strdup (column->key)
                                          : tks_cell_format_plain (tks_table_get (table, row, i),
                                                                   column->type);
      (column->type == TKS_CELL_TEXT ? append_text : tks_string_append) (line, cell);
      g_string_append_c (line, ',');
    }
  line->str[line->len - 1] = '\n';
}

static gboolean
write_events (const TksView *view, TksOutput *output, GError **error)
{
  g_autoptr (TksEventReader) reader = tks_event_reader_new (
      &view->run->events, view->range.start_ns, view->range.end_ns);
  g_auto (TksEventFilter) filter = tks_event_options_dup_filter (view->events);
  g_autoptr (GString) fields = g_string_new (NULL);
  GString *text = g_string_append (tks_output_get_buffer (output),
                                   "time_ns,capability,name,fields\n");
  g_autofree char *command_line = tks_program_dup_public_command_line (&view->run->program);
  TksEventStyle style = { 0 };
  GError *failure = NULL;
  TksEvent event;

  while (tks_output_flush (output, &failure)
         && tks_event_reader_next (reader, &event, &style.types, &failure))
    {
      if (!tks_event_filter_passes (&filter, &event, &style))
        continue;
      tks_string_append_number (text, event.time_ns);
      g_string_append_c (text, ',');
      if (event.cap != TKS_NO_CAP)
        tks_string_append_number (text, event.cap);
      append_text (g_string_append_c (text, ','), tks_event_get_name (&event));
      if (!view->output->shows_arguments && tks_event_has_arguments (&event))
        g_string_assign (fields, command_line != NULL ? command_line : "");
      else
        tks_event_append_text (g_string_truncate (fields, 0), &event, &style);
      append_text (g_string_append_c (text, ','), g_strchug (fields->str));
      g_string_append_c (text, '\n');
    }
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

gboolean
tks_write_csv (const TksView *view, TksOutput *output, GError **error)
{
  if (view->table == NULL && view->pairing == NULL
      && g_strcmp0 (view->output->table, TKS_EVENTS_TABLE) == 0)
    return write_events (view, output, error);

  g_autoptr (TksTable) table = tks_view_make_table (view, error);
  if (table == NULL)
    return FALSE;

  g_autofree guint32 *order = tks_table_dup_order (table);
  append_row (tks_output_get_buffer (output), table, KEYS);
  for (gsize i = 0; i < tks_table_count_rows (table); i++)
    {
      append_row (tks_output_get_buffer (output), table, tks_order_get_row (order, i));
      if (!tks_output_flush (output, error))
        return FALSE;
    }
  return TRUE;
}
