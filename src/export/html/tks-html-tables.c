#include "export/html/tks-html.h"

#include "analysis/shapes/tks-survey.h"
#include "base/tks-text.h"

#define USUAL_TABLE_ROWS 1500
#define MAX_CARD_ROWS 50

/* With the source asked for, so many of a table's first rows get theirs. */
#define ROWS_WITH_SOURCE 20

typedef struct
{
  const TksTable *table;
  gboolean is_listing; /* And not a part of a card. */
  TksColumnSurvey *survey;
  TksIndexColumn columns;
} Layout;

static void
append_cell (GString *text, const Layout *layout, guint32 row, guint column)
{
  const TksTable *table = layout->table;
  TksCellType type = table->columns.at[column].type;
  TksCell cell = tks_table_get (table, row, column);
  TksTrend trend = tks_table_get_trend (table, row, column);
  g_autofree char *plain = type > TKS_CELL_SPARKLINE ? tks_cell_format_plain (cell, type) : NULL;
  g_autofree char *figure =
      plain != NULL ? tks_cell_format_among (cell, type, layout->survey[column].magnitudes) : NULL;

  g_string_append (text, "<td");
  if (trend != TKS_TREND_NONE)
    g_string_append_printf (text, " class=\"%s\"", tks_html_get_class (trend));
  if (type != TKS_CELL_SPARKLINE && tks_table_aligns_right (table, column))
    g_string_append_printf (text, " data-v=\"%s\"", plain != NULL ? plain : "");
  g_string_append_c (text, '>');
  if (type == TKS_CELL_SPARKLINE)
    tks_html_append_sparkline (text, cell.sparkline);
  else if (layout->is_listing)
    tks_html_append_name (text, figure != NULL ? figure : cell.text);
  else
    tks_html_append_cell (text, cell, type);
  g_string_append (text, "</td>");
}

static void
append_titles (GString *text, const Layout *layout)
{
  const TksTable *table = layout->table;

  g_string_append (text, "<thead><tr>");
  for (gsize i = 0; i < layout->columns.len; i++)
    {
      guint column = layout->columns.at[i];
      const char *order = table->sort_descending ? " aria-sort=\"descending\""
                                                 : " aria-sort=\"ascending\"";
      gboolean is_narrow = tks_table_aligns_right (table, column)
                           || table->columns.at[column].n_characters > 0;

      g_string_append_printf (text, "<th%s%s%s>%s</th>", is_narrow ? " data-v" : "",
                              table->columns.at[column].type == TKS_CELL_GROWTH ? " class=\"rate\""
                                                                                : "",
                              column == table->sort_column && layout->is_listing ? order : "",
                              table->columns.at[column].title);
    }
  g_string_append (text, "</tr></thead>");
}

static void
append_row (TksHtml *self, const Layout *layout, guint32 row, const char *key, gboolean has_source)
{
  guint source = has_source ? tks_html_add_source (
                     self, tks_table_find_text (layout->table, row, "location"))
                            : 0;
  guint64 range[2];

  g_string_append (self->text,
                   tks_table_row_is_noise (layout->table, row) ? "<tr class=\"dim\"" : "<tr");
  if (layout->is_listing)
    {
      tks_html_append_name (g_string_append (self->text, " data-key=\""), key);
      g_string_append_c (self->text, '"');
    }
  if (tks_table_get_row_range (layout->table, row, &range[0], &range[1]))
    g_string_append_printf (self->text, " data-range=\"%s\"", key);
  if (source > 0)
    g_string_append_printf (self->text, " data-source=\"source-%u\"", source);
  g_string_append_c (self->text, '>');
  for (gsize i = 0; i < layout->columns.len; i++)
    append_cell (self->text, layout, row, layout->columns.at[i]);
  g_string_append (self->text, "</tr>\n");
}

static void
append_table (TksHtml *self, const char *what, const TksTable *table, gsize max_rows,
              gboolean is_listing)
{
  g_autofree guint32 *rows = tks_table_sort (table, table->sort_column, table->sort_descending);
  g_autofree TksColumnSurvey *survey = tks_table_survey (table);
  TksIndexColumn order = tks_table_order_columns (table);
  Layout layout = { table, is_listing, survey };
  guint32 pick = tks_html_find_pick (self, table);
  gboolean has_times = tks_table_find_column (table, "time_ns") != TKS_UNSORTED;
  gsize n_rows = 0;

  for (gsize i = 0; i < order.len; i++)
    if (!survey[order.at[i]].is_empty || order.at[i] == table->sort_column
        || (!is_listing && table->columns.at[order.at[i]].type == TKS_CELL_SHARE_CHANGE))
      tks_column_append (&layout.columns, order.at[i]);
  g_string_append (self->text, "<table>");
  if (layout.columns.len > 1 || is_listing)
    append_titles (self->text, &layout);
  g_string_append (self->text, "<tbody>\n");
  for (gsize place = 0; place < tks_table_count_rows (table); place++)
    {
      /* The pauses that findings name are the longest, so millions need no key. */
      if (place >= max_rows && has_times && rows[place] != pick)
        continue;

      g_autofree char *key = tks_table_dup_row_key (table, rows[place]);
      gboolean matters = is_listing
                         && (rows[place] == pick || g_hash_table_contains (self->evidence, key));

      if (place >= max_rows && !matters)
        continue;
      append_row (self, &layout, rows[place], key,
                  matters || (is_listing && place < ROWS_WITH_SOURCE));
      n_rows++;
    }
  g_string_append (self->text, "</tbody></table>");
  tks_html_note_omission (self, what, n_rows, tks_table_count_rows (table),
                          "those that rank first and those that the overview names");
  tks_column_clear (&layout.columns);
  tks_column_clear (&order);
}

guint32
tks_html_find_pick (const TksHtml *self, const TksTable *table)
{
  const char *pick = self->view->output->pick;
  g_autofree guint32 *order = pick != NULL ? tks_table_dup_order (table) : NULL;

  for (gsize place = 0; pick != NULL && place < tks_table_count_rows (table); place++)
    {
      gsize row = tks_order_get_row (order, place);
      g_autofree char *key = tks_table_dup_row_key (table, row);

      if (g_str_equal (key, pick)
          || g_strcmp0 (tks_table_find_text (table, row, "name"), pick) == 0)
        return (guint32) row;
    }
  return TKS_NONE;
}

/* A pick and a search belong to the page of the window that they were made on. */
static gboolean
is_on_chosen_page (const TksHtml *self)
{
  static const char *const sections[][3] = { [TKS_REPORT_TIME] = { "time" },
                                             [TKS_REPORT_HEAP] = { "heap", "heap-stacks", "ticky" },
                                             [TKS_REPORT_RUNTIME] = { "runtime" } };
  TksReportPage page = self->view->output->page;

  for (gsize i = 0; i < G_N_ELEMENTS (sections[0]); i++)
    if (g_strcmp0 (sections[page][i], self->section) == 0)
      return TRUE;
  return page == TKS_REPORT_OVERVIEW;
}

void
tks_html_begin_group (TksHtml *self, const TksTable *table, gpointer options)
{
  guint32 row = !self->has_pick && is_on_chosen_page (self) ? tks_html_find_pick (self, table)
                                                            : TKS_NONE;
  g_autofree char *key = row != TKS_NONE ? tks_table_dup_row_key (table, row) : NULL;

  if (row != TKS_NONE || (self->view->output->pick == NULL && is_on_chosen_page (self)))
    tks_html_open_here (self);
  self->has_pick |= row != TKS_NONE;
  g_string_append (self->text, "<div class=\"group\"");
  if (key != NULL)
    {
      tks_html_append_name (g_string_append (self->text, " data-picked=\""), key);
      g_string_append_c (self->text, '"');
    }
  if (options != NULL && TKS_OPTIONS (options)->search != NULL && !TKS_OPTIONS (options)->is_regex)
    {
      tks_html_append_name (g_string_append (self->text, " data-search=\""),
                            TKS_OPTIONS (options)->search);
      g_string_append_c (self->text, '"');
    }
  g_string_append (self->text, ">\n");
}

void
tks_html_end_group (TksHtml *self, const char *what, const TksTable *table, guint64 max_rows)
{
  if (max_rows > 0 && tks_table_count_rows (table) > 0)
    {
      g_string_append_printf (
          self->text,
          "<div class=\"listing\"><div class=\"tools\"><h3>%s</h3></div><div class=\"rows\">",
          what);
      append_table (self, what, table, max_rows != G_MAXUINT64 ? max_rows : USUAL_TABLE_ROWS, TRUE);
      g_string_append (self->text, "</div></div>");
    }
  g_string_append (self->text, "</div>\n");
}

void
tks_html_add_table (TksHtml *self, const char *what, const TksTable *table, guint64 max_rows)
{
  tks_html_begin_group (self, table, NULL);
  tks_html_end_group (self, what, table, max_rows);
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
  tks_html_append_cell (text, fact->value, fact->type);
  g_string_append (text, "</dd></div>\n");
}

void
tks_html_add_cards (TksHtml *self, const TksReport *report, gsize first)
{
  g_string_append (self->text, "<div class=\"cards\">\n");
  for (const TksSection *section = report->sections.at + first;
       section < report->sections.at + report->sections.len; section++)
    {
      gboolean has_table = tks_section_has_rows (section)
                           && section->table->sort_column == TKS_UNSORTED;

      if (section->title == NULL || (!has_table && !tks_section_has_facts (section)))
        continue;
      g_string_append_printf (
          self->text, "<div class=\"card%s\"><h3>%s</h3><dl>\n",
          has_table && (section->table->has_figures_as_text || section->key == NULL) ? " wide" : "",
          section->title);
      for (gsize i = 0; i < section->facts.len; i++)
        if (tks_fact_is_for_people (&section->facts.at[i]))
          append_fact (self->text, &section->facts.at[i]);
      g_string_append (self->text, "</dl>");
      if (has_table)
        append_table (self, section->title, section->table, MAX_CARD_ROWS, FALSE);
      g_string_append (self->text, "</div>\n");
    }
  g_string_append (self->text, "</div>\n");
}
