#include "base/tks-units.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

/* A longer name overflows its column instead of widening it for every row. */
#define MAX_COLUMN_WIDTH 48

#define INDENT "  "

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
  GPtrArray *cells; /* The title, then the rows. */
  gsize width;
  gboolean aligns_right;
} TextColumn;

static TextColumn
format_column (const TksTable *table, guint index, const guint32 *rows, gsize n_rows)
{
  const TksTableColumn *column = &table->columns.at[index];
  TextColumn formatted = { g_ptr_array_new_with_free_func (g_free), 0,
                           tks_table_aligns_right (table, index) };

  g_ptr_array_add (formatted.cells, g_strdup (column->title));
  for (gsize i = 0; i < n_rows; i++)
    g_ptr_array_add (formatted.cells,
                     tks_cell_format (tks_table_get (table, rows[i], index), column->type));
  for (guint i = 0; i < formatted.cells->len; i++)
    formatted.width = MAX (
        formatted.width, MIN (width_of (g_ptr_array_index (formatted.cells, i)), MAX_COLUMN_WIDTH));
  return formatted;
}

static void
append_table (GString *text, const TksTable *table, guint64 limit)
{
  g_autofree guint32 *rows = tks_table_sort (table, table->sort_column, table->sort_descending);
  gsize n_rows = tks_table_count_shown (table, limit);
  gsize n_more = tks_table_count_rows (table) - n_rows;
  TKS_COLUMN (TextColumn) columns = { 0 };

  /* Figures come first, where long names cannot push them out of line. */
  for (gboolean takes_text = FALSE; takes_text <= TRUE; takes_text++)
    for (guint i = 0; i < table->columns.len; i++)
      if (table->columns.at[i].title != NULL
          && (table->columns.at[i].type == TKS_CELL_TEXT || table->has_figures_as_text)
                 == takes_text)
        tks_column_append (&columns, format_column (table, i, rows, n_rows));

  for (gsize line = columns.len == 1; line <= n_rows; line++)
    {
      g_string_append (text, INDENT);
      for (gsize i = 0; i < columns.len; i++)
        append_padded (text, g_ptr_array_index (columns.at[i].cells, line), columns.at[i].width,
                       columns.at[i].aligns_right);
      end_line (text);
    }
  if (n_more > 0)
    {
      g_autofree char *count = tks_format_count (n_more);
      g_string_append_printf (g_string_append (text, INDENT),
                              ngettext ("%s more row; --limit 0 shows all\n",
                                        "%s more rows; --limit 0 shows all\n", n_more),
                              count);
    }

  for (gsize i = 0; i < columns.len; i++)
    g_ptr_array_unref (columns.at[i].cells);
  tks_column_clear (&columns);
}

void
tks_report_append_text (const TksReport *report, guint64 limit, GString *text)
{
  for (gsize i = 0; i < report->sections.len; i++)
    {
      const TksSection *section = &report->sections.at[i];
      gboolean has_rows = tks_section_has_rows (section);

      if (!tks_section_is_for_people (section))
        continue;
      g_string_append_printf (text, "%s%s\n", text->len > 0 ? "\n" : "", section->title);
      append_facts (text, section);
      if (has_rows && section->facts.len > 0)
        g_string_append_c (text, '\n');
      if (has_rows)
        append_table (text, section->table, limit);
    }
}
