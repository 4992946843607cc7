#include "base/tks-units.h"
#include "export/html/tks-html.h"

#define USUAL_TABLE_ROWS 1500
#define MAX_CARD_ROWS 50

void
tks_html_begin_section (TksHtml *self, const char *id, const char *title)
{
  g_string_append_printf (self->contents, "<a href=\"#%s\">%s</a>", id, title);
  g_string_append_printf (self->text, "<section id=\"%s\"><h2>%s</h2>\n", id, title);
}

void
tks_html_end_section (TksHtml *self)
{
  g_string_append (self->text, "</section>\n");
}

void
tks_html_note_omission (TksHtml *self, const char *what, gsize n_kept, gsize n_all,
                        const char *which)
{
  g_autofree char *kept = tks_format_count (n_kept);
  g_autofree char *all = tks_format_count (n_all);

  if (n_kept < n_all)
    g_string_append_printf (self->omissions, "<li>%s: %s of %s are shown, %s.</li>\n", what, kept,
                            all, which);
}

static void
append_value (GString *text, TksCell cell, TksCellType type, glong max_characters)
{
  g_autofree char *value = tks_cell_format (cell, type);
  gboolean is_cut = g_utf8_strlen (value, -1) > max_characters;

  tks_string_append_markup (text, value,
                            is_cut ? g_utf8_offset_to_pointer (value, max_characters) - value : -1);
  g_string_append (text, is_cut ? "…" : "");
}

static void
append_sparkline (GString *text, const TksSparkline *line)
{
  int last = 0;

  g_string_append_printf (
      text, "<td><svg viewBox=\"0 -%d %d %d\" preserveAspectRatio=\"none\"><path d=\"M0 0",
      TKS_SPARKLINE_TOP, TKS_SPARKLINE_POINTS - 1, TKS_SPARKLINE_TOP);
  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    if (line->heights[point] != TKS_SPARKLINE_GAP)
      {
        tks_string_append_number (g_string_append_c (text, ' '), (guint) (last = point));
        tks_string_append_number (g_string_append_c (text, '-'), line->heights[point]);
      }
  g_string_append_printf (text, " %d 0\"/></svg></td>", last);
}

static void
append_cell (GString *text, const TksTable *table, guint32 row, guint column, gboolean is_long)
{
  TksCellType type = table->columns.at[column].type;
  TksCell cell = tks_table_get (table, row, column);

  if (type == TKS_CELL_SPARKLINE)
    {
      append_sparkline (text, cell.sparkline);
      return;
    }

  g_autofree char *key = type != TKS_CELL_TEXT ? tks_cell_format_plain (cell, type) : NULL;
  if (key != NULL)
    g_string_append_printf (text, "<td data-v=\"%s\">", key);
  else
    g_string_append (text, tks_table_aligns_right (table, column) ? "<td data-v>" : "<td>");
  append_value (text, cell, type, is_long ? TKS_HTML_MAX_NAME : 10 * TKS_HTML_MAX_NAME);
  g_string_append (text, "</td>");
}

/* A column without a single figure, such as the size at a cursor, is left out. */
static gboolean
is_shown (const TksTable *table, guint column)
{
  TksCellType type = table->columns.at[column].type;

  for (gsize row = 0; row < tks_table_count_rows (table) && table->columns.at[column].title != NULL;
       row++)
    if (type == TKS_CELL_SPARKLINE || tks_cell_is_known (tks_table_get (table, row, column), type))
      return TRUE;
  return FALSE;
}

static void
append_table (TksHtml *self, const char *what, const TksTable *table, gsize max_rows,
              gboolean is_long)
{
  g_autofree guint32 *rows = tks_table_sort (table, table->sort_column, table->sort_descending);
  gsize n_rows = MIN (tks_table_count_rows (table), max_rows);

  TksIndexColumn columns = { 0 };

  for (guint i = 0; i < table->columns.len; i++)
    if (is_shown (table, i))
      tks_column_append (&columns, i);
  g_string_append (self->text, "<table>");
  for (gsize i = 0; i < columns.len && columns.len > 1; i++)
    g_string_append_printf (self->text, "%s<th%s>%s</th>%s", i == 0 ? "<thead><tr>" : "",
                            tks_table_aligns_right (table, columns.at[i]) ? " data-v" : "",
                            table->columns.at[columns.at[i]].title,
                            i + 1 == columns.len ? "</tr></thead>" : "");
  g_string_append (self->text, "<tbody>\n");
  for (gsize row = 0; row < n_rows; row++)
    {
      g_string_append (self->text,
                       tks_table_row_is_noise (table, rows[row]) ? "<tr class=\"dim\">" : "<tr>");
      for (gsize i = 0; i < columns.len; i++)
        append_cell (self->text, table, rows[row], columns.at[i], is_long);
      g_string_append (self->text, "</tr>\n");
    }
  g_string_append (self->text, "</tbody></table>");
  tks_html_note_omission (self, what, n_rows, tks_table_count_rows (table),
                          "those that rank first");
  tks_column_clear (&columns);
}

void
tks_html_add_table (TksHtml *self, const char *what, const TksTable *table, guint64 max_rows)
{
  if (max_rows == 0 || tks_table_count_rows (table) == 0)
    return;
  g_string_append_printf (
      self->text,
      "<div class=\"listing\"><div class=\"tools\"><h3>%s</h3><input type=\"search\" placeholder=\"Find\" aria-label=\"Find in the table\"></div><div class=\"rows\">",
      what);
  append_table (self, what, table, max_rows != G_MAXUINT64 ? max_rows : USUAL_TABLE_ROWS, TRUE);
  g_string_append (self->text, "</div></div>\n");
}

static void
append_fact (GString *text, const TksFact *fact)
{
  g_autofree char *exact = fact->type != TKS_CELL_TEXT
                               ? tks_cell_format_plain (fact->value, fact->type)
                               : g_strdup ("");

  g_string_append_printf (text, "<div><dt>%s", fact->title);
  if (fact->note != NULL)
    g_string_append_printf (text, "<small>%s</small>", fact->note);
  g_string_append_printf (text, "</dt><dd title=\"%s\">", exact);
  append_value (text, fact->value, fact->type, 10L * TKS_HTML_MAX_NAME);
  g_string_append (text, "</dd></div>\n");
}

static void
append_cards (TksHtml *self, const TksReport *report, gboolean are_lists)
{
  for (const TksSection *section = report->sections.at;
       section < report->sections.at + report->sections.len; section++)
    {
      if (!tks_section_is_for_people (section) || (section->facts.len == 0) != are_lists)
        continue;
      g_string_append_printf (self->text, "<div class=\"card\"><h3>%s</h3><dl>\n", section->title);
      for (gsize i = 0; i < section->facts.len; i++)
        if (tks_fact_is_for_people (&section->facts.at[i]))
          append_fact (self->text, &section->facts.at[i]);
      g_string_append (self->text, "</dl>");
      /* Ranked rows have a section of their own. */
      if (tks_section_has_rows (section) && g_strcmp0 (section->table_key, "rows") != 0)
        append_table (self, section->title, section->table, MAX_CARD_ROWS, FALSE);
      g_string_append (self->text, "</div>\n");
    }
}

/* Lists, such as the findings, go across the page and come first. */
void
tks_html_add_report (TksHtml *self, const TksReport *report)
{
  append_cards (self, report, TRUE);
  g_string_append (self->text, "<div class=\"cards\">\n");
  append_cards (self, report, FALSE);
  g_string_append (self->text, "</div>\n");
}
