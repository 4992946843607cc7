#include "cli/tks-print.h"

#include <glib/gi18n.h>

/* Markdown has no colour of its own. */
static const char *const marks[] = {
  [TKS_TREND_NONE] = "", [TKS_TREND_BETTER] = "🟢 ", [TKS_TREND_WORSE] = "🔴 "
};

/* Haskell's operators are made of Markdown's syntax, and a pull request takes @ and # for links. */
static void
append_escaped (GString *text, const char *plain)
{
  for (; *plain != '\0'; plain++)
    {
      if (strchr ("\\`*_[]<>|~&$#@", *plain) != NULL)
        g_string_append_c (text, '\\');
      g_string_append_c (text, *plain);
    }
}

static void
append_cell (GString *text, const char *prefix, TksCell cell, TksCellType type)
{
  g_autofree char *formatted = tks_cell_format (cell, type);
  append_escaped (g_string_append (text, prefix), formatted);
}

static void
append_table (GString *text, const TksTable *table, guint64 limit)
{
  g_autofree guint32 *rows = tks_table_sort (table, table->sort_column, table->sort_descending);
  g_autoptr (GString) rule = g_string_new (NULL);
  gsize n_rows = tks_table_count_shown (table, limit);
  gsize n_more = tks_table_count_rows (table) - n_rows;

  for (guint column = 0; column < table->columns.len; column++)
    if (table->columns.at[column].title != NULL)
      {
        g_string_append_printf (text, "| %s ", table->columns.at[column].title);
        g_string_append (rule, tks_table_aligns_right (table, column) ? "|--:" : "|---");
      }
  g_string_append_printf (text, "|\n%s|\n", rule->str);

  for (gsize i = 0; i < n_rows; i++)
    {
      g_string_append_c (text, '|');
      for (guint column = 0; column < table->columns.len; column++)
        if (table->columns.at[column].title != NULL)
          {
            append_cell (g_string_append_c (text, ' '),
                         marks[tks_table_get_trend (table, rows[i], column)],
                         tks_table_get (table, rows[i], column), table->columns.at[column].type);
            g_string_append (text, " |");
          }
      g_string_append_c (text, '\n');
    }
  if (n_more > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("And %lu more row.\n", "And %lu more rows.\n", n_more),
                            (gulong) n_more);
}

gboolean
tks_report_write_markdown (const TksReport *report, guint64 limit, TksOutput *output,
                           GError **error)
{
  GString *text = tks_output_get_buffer (output);
  for (gsize i = 0; i < report->sections.len; i++)
    {
      const TksSection *section = &report->sections.at[i];

      if (section->verdict != NULL)
        {
          append_cell (g_string_append (text, text->len > 0 ? "\n**" : "**"), marks[section->trend],
                       TKS_TEXT (section->verdict), TKS_CELL_TEXT);
          g_string_append (text, "**\n");
        }
      if (!tks_section_is_for_people (section))
        continue;
      g_string_append_printf (text, "%s### %s\n", text->len > 0 ? "\n" : "", section->title);
      for (gsize j = 0; j < section->facts.len; j++)
        if (tks_fact_is_for_people (&section->facts.at[j]))
          {
            g_string_append_printf (text, "\n- %s", section->facts.at[j].title);
            append_cell (text, ": ", section->facts.at[j].value, section->facts.at[j].type);
          }
      if (tks_section_has_facts (section) && !tks_section_has_rows (section))
        g_string_append_c (text, '\n');
      if (tks_section_has_rows (section))
        append_table (g_string_append (text, tks_section_has_facts (section) ? "\n\n" : "\n"),
                      section->table, limit);
    }
  return TRUE;
}
