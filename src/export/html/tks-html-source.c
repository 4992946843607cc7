#include "export/html/tks-html.h"

#include "base/tks-text.h"
#include "model/tks-location.h"
#include "view/source/tks-source-file.h"

#define CONTEXT_LINES 3
#define MAX_LINES 40

/* A log can name any file, and its reader must not get to see that. */
static gboolean
is_haskell (const char *location)
{
  g_autofree char *file = g_strndup (location, tks_location_parse (location).file_length);

  return g_regex_match_simple ("\\.(l?hs|hs-boot|hsc|chs|x|y)$", file,
                               G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static void
append_lines (GString *text, const char *source, TksLocation place)
{
  g_auto (GStrv) lines = g_strsplit (
      g_str_has_prefix (source, "\ufeff") ? source + strlen ("\ufeff") : source, "\n", -1);
  guint first = MAX (place.line, CONTEXT_LINES + 1) - CONTEXT_LINES;
  guint end_line = MAX (place.end_line, place.line);
  guint last = MIN (MIN (end_line + CONTEXT_LINES, first + MAX_LINES - 1), g_strv_length (lines));

  for (guint number = first; number <= last; number++)
    {
      g_auto (GStrv) parts = g_strsplit (g_strchomp (lines[number - 1]), "\t", -1);

      g_string_append_printf (text, "<span data-line=\"%u\"%s>", number,
                              number >= place.line && number <= end_line ? " class=\"meant\"" : "");
      for (GStrv part = parts; *part != NULL; part++)
        tks_html_append_name (g_string_append (text, part > parts ? "\t" : ""), *part);
      g_string_append (text, "\n</span>");
    }
}

guint
tks_html_add_source (TksHtml *self, const char *location)
{
  const TksView *view = self->view;
  const char *folder = view->output->source_folder;
  gpointer known;

  if (folder == NULL || location == NULL || !is_haskell (location)
      || tks_location_parse (location).line == 0)
    return 0;
  if (g_hash_table_lookup_extended (self->source_ids, location, NULL, &known))
    return GPOINTER_TO_UINT (known);

  g_autofree char *whole = *folder != '\0' ? g_canonicalize_filename (folder, NULL) : NULL;
  TksSourceFile file = tks_source_file_find (view->pairing != NULL ? view->pairing->runs[TKS_AFTER]
                                                                   : view->run,
                                             location, whole, view->profile_path);
  guint id = file.state == TKS_SOURCE_FILE_FOUND ? g_hash_table_size (self->source_ids) + 1 : 0;

  g_hash_table_insert (self->source_ids, g_strdup (location), GUINT_TO_POINTER (id));
  if (id > 0)
    {
      g_string_append_printf (self->sources, "<div id=\"source-%u\"><h4>", id);
      tks_html_append_name (self->sources, location);
      append_lines (g_string_append (self->sources, "</h4><pre>"), file.text,
                    tks_location_parse (location));
      g_string_append (self->sources, "</pre></div>\n");
    }
  tks_source_file_clear (&file);
  return id;
}
