#include "import/tks-importers.h"

#include "base/tks-error.h"
#include "import/tks-text-input.h"

#include <glib/gi18n.h>

#define N_COUNTS 3

typedef enum
{
  BEFORE_TABLE,
  IN_TABLE,
  AFTER_TABLE,
} Part;

typedef struct
{
  TksRun *run;
  TksTextInput input;
  Part part;
  GRegex *spaced_row;
  GRegex *crowded_row; /* Or NULL, until the heading has given the widths. */
} Reader;

/* The counts, the number of arguments, a letter for each of those, and the name. */
static GRegex *
new_row_pattern (const char *counts)
{
  g_autofree char *pattern = g_strconcat ("^", counts, "\\s+(?|0()|[1-9]\\d*\\s+(\\S+))\\s+(\\S.*)",
                                          NULL);
  return g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
}

/* The columns have no blank between them, so a count of ten gigabytes touches the one before. */
static void
read_heading (Reader *self, const char *line)
{
  const char *entries = strstr (line, "Entries");
  const char *alloc = entries != NULL ? strstr (entries, "Alloc") : NULL;

  if (alloc == NULL || strstr (alloc, "STG Name") == NULL)
    return;

  int width = (int) MIN (alloc + strlen ("Alloc") - entries - strlen ("Entries"), 99);
  g_autofree char *counts = g_strdup_printf ("([ \\d]{11})( *\\d+?)( +\\d+|\\d{%d})", width);
  self->crowded_row = new_row_pattern (counts);
  self->part = IN_TABLE;
}

static gboolean
read_row (Reader *self, const GRegex *pattern, const char *line)
{
  TksRun *run = self->run;
  g_autoptr (GMatchInfo) match = NULL;
  guint64 counts[N_COUNTS];

  if (!g_regex_match (pattern, line, 0, &match))
    return FALSE;

  g_auto (GStrv) groups = g_match_info_fetch_all (match);
  for (gsize i = 0; i < N_COUNTS; i++)
    if (!g_ascii_string_to_unsigned (g_strchug (groups[1 + i]), 10, 0, G_MAXINT64, &counts[i],
                                     NULL))
      return FALSE;
  tks_column_append (&run->ticky.samples, (TksTickySample){ 0, counts[0], counts[1], counts[2],
                                                            (guint32) run->ticky.counters.len });
  tks_column_append (&run->ticky.counters,
                     (TksTickyCounter){ tks_strings_add (run->strings, groups[N_COUNTS + 2], -1),
                                        tks_strings_add (run->strings, groups[N_COUNTS + 1], -1) });
  return TRUE;
}

static void
read_command_line (TksRun *run, const char *line)
{
  g_auto (GStrv) words = NULL;

  if (strstr (line, " +RTS") != NULL && g_shell_parse_argv (line, NULL, &words, NULL))
    for (GStrv word = words; *word != NULL; word++)
      tks_run_add_argument (run, *word, -1);
}

static void
read_line (Reader *self, const char *line)
{
  const char *text = line + strspn (line, " \t");

  if (*text == '\0' || g_str_has_prefix (text, "-----"))
    return;
  if (self->part == BEFORE_TABLE && self->run->program.arguments.len == 0)
    read_command_line (self->run, text);
  if (self->part == BEFORE_TABLE)
    read_heading (self, line);
  else if (self->part == AFTER_TABLE && strstr (text, "STG Name") != NULL)
    tks_text_input_report (&self->input, self->run, 0,
                           N_ ("A second report starts at line %s. Only the first is shown"));
  else if (self->part == AFTER_TABLE || *text == '*')
    self->part = AFTER_TABLE;
  else if (self->input.is_unfinished
           || (!read_row (self, self->spaced_row, line)
               && !read_row (self, self->crowded_row, line)))
    tks_text_input_report_line (&self->input, self->run);
}

TksRun *
tks_import_ticky_report (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_TICKY);
  g_autoptr (GRegex) spaced_row = new_row_pattern ("\\s*(\\d+)\\s+(\\d+)\\s+(\\d+)");
  Reader self = { run, .spaced_row = spaced_row };

  tks_text_input_init (&self.input, byte_reader);
  for (const char *line; (line = tks_text_input_next_line (&self.input)) != NULL;)
    read_line (&self, line);
  tks_text_input_report_end (
      &self.input, run,
      self.part == AFTER_TABLE
          ? NULL
          : N_ ("The file ends inside its table of counters: it was probably copied in part"));
  tks_text_input_clear (&self.input);
  g_clear_pointer (&self.crowded_row, g_regex_unref);

  if (run->ticky.counters.len > 0)
    return g_steal_pointer (&run);
  tks_fail (
      error, TKS_ERROR_NO_DATA, "%s",
      _ ("This ticky report has no counters. Compile the modules with -ticky, as well as linking with it"));
  return NULL;
}
