#include "export/html/tks-html.h"

#include "analysis/findings/tks-findings.h"
#include "analysis/shapes/tks-survey.h"
#include "base/tks-text.h"
#include "chart/tks-share-bar.h"

static void
append_field (GString *text, const char *tag, const char *style, const TksTable *table, gsize row,
              const char *key)
{
  guint column = tks_table_find_column (table, key);

  g_string_append_printf (text, "<%s class=\"%s\">", tag, style);
  tks_html_append_cell (text, tks_table_get (table, row, column), table->columns.at[column].type);
  g_string_append_printf (text, "</%s>", tag);
}

/* Takes over @key, which may be NULL.  */
static void
begin_link (TksHtml *self, const char *style, const char *section, char *key, gboolean keeps_row)
{
  g_string_append_printf (self->text, "<a class=\"%s\" href=\"#%s\" data-key=\"", style, section);
  tks_html_append_name (self->text, key);
  g_string_append (self->text, "\">");
  if (key != NULL && keeps_row)
    g_hash_table_add (self->evidence, key);
  else
    g_free (key);
}

void
tks_html_add_verdict (TksHtml *self, const TksSection *section)
{
  gsize length = section->gist_length > 0 ? section->gist_length : strlen (section->verdict);

  g_string_append_printf (self->text, "<p class=\"verdict %s\"><strong>",
                          tks_html_get_class (section->trend));
  tks_string_append_markup (self->text, section->verdict, (gssize) length);
  tks_string_append_markup (g_string_append (self->text, "</strong>"), section->verdict + length,
                            -1);
  g_string_append (self->text, "</p>\n");
  tks_string_append_markup (
      g_string_append (self->contents, "<span class=\"gist\" aria-hidden=\"true\">"),
      section->verdict, (gssize) length);
  g_string_append (self->contents, "</span>");
}

static void
add_shares (TksHtml *self, const TksTable *parts)
{
  const TksTheme theme = tks_theme_new (FALSE, FALSE);
  g_autoptr (GString) legend = g_string_new ("</div><p class=\"shares\">");

  if (tks_table_count_rows (parts) == 0)
    return;
  g_string_append (self->text, "<div class=\"share-bar\">");
  for (gsize row = 0; row < tks_table_count_rows (parts); row++)
    {
      guint colour = tks_colour_to_rgb (tks_share_bar_get_colour (parts, &theme, row));

      g_string_append_printf (self->text, "<i style=\"width:%.2f%%;background:#%06x\"></i>",
                              100 * tks_table_look_up (parts, row, "share").real, colour);
      g_string_append_printf (legend, "<span><i style=\"background:#%06x\"></i>", colour);
      tks_html_append_name (legend, tks_table_get (parts, row, 0).text);
      append_field (g_string_append_c (legend, ' '), "strong", "", parts, row, "share");
      g_string_append (legend, "</span>");
    }
  g_string_append (g_string_append (self->text, legend->str), "</p>\n");
}

static char *
dup_evidence_key (const TksRun *run, const TksEvidence *evidence, guint32 subject)
{
  if (g_str_equal (evidence->topic, "band") && subject < run->heap.buckets.len)
    return tks_dup_key (run->heap.buckets.at[subject].module, run->heap.buckets.at[subject].name);
  if (g_str_equal (evidence->topic, "pauses") && subject < run->runtime.collections.len)
    return tks_dup_range_key (run->runtime.collections.at[subject].start_ns,
                              run->runtime.collections.at[subject].end_ns);
  return NULL;
}

static void
add_finding (TksHtml *self, const TksTable *findings, gsize row)
{
  const TksEvidence *evidence = tks_finding_get_evidence (
      tks_table_look_up (findings, row, "kind").text);
  const TksSparkline *line =
      tks_table_get (findings, row, (guint) findings->columns.len - 1).sparkline;
  const TksRun *run = self->view->run;

  append_field (g_string_append (self->text, "<div class=\"card finding\">"), "h3", "", findings,
                row, "title");
  if (line != NULL)
    tks_html_append_sparkline (self->text, line);
  append_field (self->text, "p", "figure", findings, row, "figure");
  append_field (self->text, "p", "dim", findings, row, "caption");
  append_field (self->text, "p", "", findings, row, "message");
  if (evidence != NULL)
    {
      begin_link (self, "button", run->graph != NULL ? "dominators" : evidence->page,
                  dup_evidence_key (run, evidence, findings->subjects.at[row]), TRUE);
      g_string_append_printf (self->text, "%s</a>",
                              run->graph != NULL ? "Show the Heap" : evidence->label);
    }
  g_string_append (self->text, "</div>\n");
}

static void
add_ranking (TksHtml *self, const TksSection *ranking, const char *section)
{
  const TksTable *table = ranking->table;

  if (tks_table_count_rows (table) == 0)
    return;
  g_string_append_printf (self->text, "<div class=\"card\"><h3>%s</h3>\n", ranking->title);
  for (gsize row = 0; row < tks_table_count_rows (table); row++)
    {
      begin_link (self, "rank", section, tks_table_dup_row_key (table, row),
                  g_str_equal (section, "time"));
      tks_html_append_name (g_string_append (self->text, "<span class=\"name\">"),
                            tks_table_get (table, row, 0).text);
      append_field (g_string_append_c (self->text, ' '), "span", "dim", table, row, "module");
      append_field (g_string_append (self->text, "</span>"), "span", "dim", table, row,
                    table->columns.at[2].key);
      append_field (self->text, "span", "share", table, row, "share");
      g_string_append (self->text, "</a>\n");
    }
  g_string_append (self->text, "</div>\n");
}

void
tks_html_add_overview (TksHtml *self, const TksReport *summary)
{
  const TksTable *findings = tks_report_find_table (summary, "findings")->table;
  const TksSection *largest = tks_report_find_table (summary, "largest");
  gboolean is_snapshot = self->view->run->graph != NULL;

  tks_html_add_verdict (self, summary->sections.at);
  add_shares (self, (is_snapshot ? largest : tks_report_find_table (summary, "time_split"))->table);
  g_string_append (self->text, "<div class=\"row\">\n");
  for (gsize row = 0; row < tks_table_count_rows (findings); row++)
    add_finding (self, findings, row);
  g_string_append (self->text, "</div><div class=\"row\">\n");
  add_ranking (self, tks_report_find_table (summary, "hottest"), "time");
  add_ranking (self, largest, is_snapshot ? "dominators" : "heap");
  g_string_append (self->text, "</div>\n");
  tks_html_add_cards (self, summary, (gsize) (largest - summary->sections.at) + 1);
}
