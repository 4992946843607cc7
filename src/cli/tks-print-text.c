#include "base/tks-units.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

/* A longer name overflows its column instead of widening it for every row. */
#define MAX_COLUMN_WIDTH 48

#define INDENT "  "

static void
begin_colour (TksOutput *output, TksTrend trend)
{
  if (trend != TKS_TREND_NONE && tks_output_takes_colour (output))
    g_string_append (tks_output_get_buffer (output),
                     trend == TKS_TREND_BETTER ? "\033[32m" : "\033[31m");
}

static void
end_colour (TksOutput *output, TksTrend trend)
{
  if (trend != TKS_TREND_NONE && tks_output_takes_colour (output))
    g_string_append (tks_output_get_buffer (output), "\033[m");
}

static gsize
width_of (const char *text)
{
  gsize width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);
      width += g_unichar_iszerowidth (character) ? 0 : 1 + g_unichar_iswide (character);
    }
  return width;
}

static void
append_padded (GString *text, const char *cell, gsize width, gboolean aligns_right)
{
  int padding = (int) (width - MIN (width_of (cell), width));

  g_string_append_printf (text, "%*s%s%*s  ", aligns_right ? padding : 0, "", cell,
                          aligns_right ? 0 : padding, "");
}

static void
end_line (GString *text)
{
  while (text->len > 0 && text->str[text->len - 1] == ' ')
    g_string_truncate (text, text->len - 1);
  g_string_append_c (text, '\n');
}

static void
append_fact (GString *text, const TksFact *fact, gsize title_width)
{
  g_autofree char *value = tks_cell_format (fact->value, fact->type);

  append_padded (text, fact->title, title_width, FALSE);
  g_string_append (text, value);
  if (fact->type == TKS_CELL_BYTES && fact->value.amount >= 1000)
    {
      g_autofree char *exact = tks_format_count (fact->value.amount);
      g_string_append_printf (text, _ (" (%s bytes)"), exact);
    }
  if (fact->note != NULL)
    g_string_append_printf (text, "  [%s]", fact->note);
  end_line (text);
}

static void
append_facts (GString *text, const TksSection *section)
{
  gsize title_width = 0;

  for (gsize i = 0; i < section->facts.len; i++)
    if (tks_fact_is_for_people (&section->facts.at[i]))
      title_width = MAX (title_width, width_of (section->facts.at[i].title));
  for (gsize i = 0; i < section->facts.len; i++)
    if (tks_fact_is_for_people (&section->facts.at[i]))
      append_fact (g_string_append (text, INDENT), &section->facts.at[i], title_width);
}

typedef struct
{
  guint index;
  gsize width;
  gboolean aligns_right;
} TextColumn;

/* Line 0 is that of the titles. */
static char *
format_cell (const TksTable *table, const guint32 *order, gsize line, guint index)
{
  const TksTableColumn *column = &table->columns.at[index];
  return line == 0
             ? g_strdup (column->title)
             : tks_cell_format (tks_table_get (table, tks_order_get_row (order, line - 1), index),
                                column->type);
}

/* Cells are formatted again when they are written, as there can be too many to keep. */
static TextColumn
measure_column (const TksTable *table, guint index, const guint32 *order, gsize n_rows)
{
  TextColumn column = { index, 0, tks_table_aligns_right (table, index) };

  for (gsize line = 0; line <= n_rows && column.width < MAX_COLUMN_WIDTH; line++)
    {
      g_autofree char *cell = format_cell (table, order, line, index);
      column.width = MAX (column.width, MIN (width_of (cell), MAX_COLUMN_WIDTH));
    }
  return column;
}

static gboolean
write_table (TksOutput *output, const TksTable *table, guint64 limit, GError **error)
{
  GString *text = tks_output_get_buffer (output);
  g_autofree guint32 *order = tks_table_dup_order (table);
  gboolean is_written = TRUE;
  gsize n_rows = tks_table_count_shown (table, limit);
  gsize n_more = tks_table_count_rows (table) - n_rows;
  TKS_COLUMN (TextColumn) columns = { 0 };

  /* Figures come first, where long names cannot push them out of line. */
  for (gboolean takes_text = FALSE; takes_text <= TRUE; takes_text++)
    for (guint i = 0; i < table->columns.len; i++)
      if (table->columns.at[i].title != NULL
          && (table->columns.at[i].type == TKS_CELL_TEXT || table->has_figures_as_text)
                 == takes_text)
        tks_column_append (&columns, measure_column (table, i, order, n_rows));

  for (gsize line = columns.len == 1; line <= n_rows && is_written; line++)
    {
      g_string_append (text, INDENT);
      for (gsize i = 0; i < columns.len; i++)
        {
          g_autofree char *cell = format_cell (table, order, line, columns.at[i].index);
          TksTrend trend = line > 0 ? tks_table_get_trend (
                               table, tks_order_get_row (order, line - 1), columns.at[i].index)
                                    : TKS_TREND_NONE;

          begin_colour (output, trend);
          append_padded (text, cell, columns.at[i].width, columns.at[i].aligns_right);
          end_colour (output, trend);
        }
      end_line (text);
      is_written = tks_output_flush (output, error);
    }
  if (n_more > 0)
    {
      g_autofree char *count = tks_format_count (n_more);
      g_string_append_printf (g_string_append (text, INDENT),
                              ngettext ("%s more row; --limit 0 shows all\n",
                                        "%s more rows; --limit 0 shows all\n", n_more),
                              count);
    }

  tks_column_clear (&columns);
  return is_written;
}

gboolean
tks_report_write_text (const TksReport *report, guint64 limit, TksOutput *output, GError **error)
{
  GString *text = tks_output_get_buffer (output);
  const char *separator = "";
  for (gsize i = 0; i < report->sections.len; i++)
    {
      const TksSection *section = &report->sections.at[i];
      gboolean has_rows = tks_section_has_rows (section);

      if (section->verdict != NULL)
        {
          g_string_append (text, separator);
          begin_colour (output, section->trend);
          tks_string_append_printable (text, section->verdict, -1);
          end_colour (output, section->trend);
          g_string_append_c (text, '\n');
          separator = "\n";
        }
      if (!tks_section_is_for_people (section))
        continue;
      g_string_append_printf (text, "%s%s\n", separator, section->title);
      separator = "\n";
      append_facts (text, section);
      if (has_rows && tks_section_has_facts (section))
        g_string_append_c (text, '\n');
      if (has_rows && !write_table (output, section->table, limit, error))
        return FALSE;
    }
  return TRUE;
}
