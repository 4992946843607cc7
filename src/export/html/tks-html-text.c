#include "export/html/tks-html.h"

#include "base/tks-text.h"
#include "base/tks-units.h"

#define MAX_NAME 240
#define MAX_SENTENCE 2400

void
tks_html_begin_section (TksHtml *self, const char *id, const char *title)
{
  g_string_append_printf (self->contents, "<a href=\"#%s\">%s</a>", id, title);
  g_string_append_printf (self->text, "<section id=\"%s\"", id);
  self->section = id;
  self->section_start = self->text->len;
  g_string_append_printf (self->text, "><h2>%s</h2>\n", title);
}

void
tks_html_end_section (TksHtml *self)
{
  g_string_append (self->text, "</section>\n");
}

void
tks_html_open_here (TksHtml *self)
{
  g_auto (GStrv) lines = g_strsplit (
      self->view->output->note != NULL ? self->view->output->note : "", "\n", -1);
  g_autoptr (GString) opening = g_string_new (
      g_str_equal (self->section, "summary") ? ">" : " class=\"is-first\">");

  if (self->has_opening)
    return;
  self->has_opening = TRUE;
  for (GStrv line = lines; *line != NULL; line++)
    {
      tks_string_append_markup (
          g_string_append (opening, line == lines ? "<aside class=\"note\">" : "\n"), *line, -1);
      g_string_append (opening, line[1] == NULL ? "</aside>" : "");
    }
  g_string_insert (g_string_erase (self->text, (gssize) self->section_start, 1),
                   (gssize) self->section_start, opening->str);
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

static char *
dup_short (const char *text, glong max_characters)
{
  g_autofree char *printable = tks_printable (text);

  if (g_utf8_strlen (printable, -1) <= max_characters)
    return g_steal_pointer (&printable);
  *g_utf8_offset_to_pointer (printable, max_characters) = '\0';
  return g_strconcat (printable, "…", NULL);
}

void
tks_html_append_name (GString *text, const char *name)
{
  g_autofree char *shown = dup_short (name != NULL ? name : "", MAX_NAME);

  tks_string_append_markup (text, shown, -1);
}

void
tks_html_append_cell (GString *text, TksCell cell, TksCellType type)
{
  g_autofree char *value = tks_cell_format (cell, type);
  g_autofree char *shown = dup_short (value, MAX_SENTENCE);

  tks_string_append_markup (text, shown, -1);
}

void
tks_html_append_sparkline (GString *text, const TksSparkline *line)
{
  int last = -1;

  g_string_append_printf (
      text, "<svg viewBox=\"0 -%d %d %d\" preserveAspectRatio=\"none\"><path d=\"M0 0",
      TKS_SPARKLINE_TOP, TKS_SPARKLINE_POINTS - 1, TKS_SPARKLINE_TOP);
  for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
    if (line->heights[point] != TKS_SPARKLINE_GAP)
      {
        if (last < 0 && point > 0)
          g_string_append_printf (text, " %d 0", point);
        tks_string_append_number (g_string_append_c (text, ' '), (guint) (last = point));
        tks_string_append_number (g_string_append_c (text, '-'), line->heights[point]);
      }
  g_string_append_printf (text, " %d 0\"/></svg>", MAX (last, 0));
}

const char *
tks_html_get_class (TksTrend trend)
{
  return ((const char *[]){
      [TKS_TREND_NONE] = "", [TKS_TREND_BETTER] = "better", [TKS_TREND_WORSE] = "worse" })[trend];
}

void
tks_html_begin_figure (TksHtml *self, const char *kind, const char *title)
{
  g_string_append_printf (
      self->text,
      "<figure class=\"%s\"><div class=\"tools\"><h3>%s</h3></div><script type=\"application/json\">{",
      kind, title);
}

void
tks_html_end_figure (TksHtml *self)
{
  tks_export_end_list (self->text, "]}</script></figure>\n");
}

/* With no < in it, it cannot end the script that holds it. */
void
tks_json_append_name (GString *text, const char *name)
{
  g_autofree char *shown = dup_short (name, MAX_NAME);
  g_autoptr (GString) json = g_string_new (NULL);

  tks_string_append_json (json, shown, strlen (shown));
  g_string_replace (json, "<", "\\u003c", 0);
  g_string_append_c (g_string_append (text, json->str), ',');
}

void
tks_json_append_number (GString *text, guint64 number)
{
  tks_string_append_number (text, number);
  g_string_append_c (text, ',');
}

void
tks_json_append_colours (GString *text, TksColour light, TksColour dark)
{
  g_string_append_printf (text, "[\"#%06x\",\"#%06x\"],", tks_colour_to_rgb (light),
                          tks_colour_to_rgb (dark));
}
