#include "analysis/time/tks-source-fit.h"

#include "model/tks-location.h"

#define TAB_WIDTH 8

typedef struct
{
  const char *location; /* The one in question. */
  gsize file_length;    /* Of its file, with the colon. */
  GStrv lines;
  guint n_lines;
  GHashTable *defined; /* The words that lines start with. */
  gboolean has_misfit;
  guint n_named;
  guint n_found;
} Trial;

static gboolean
is_in_word (char character)
{
  return g_ascii_isalnum (character) || character == '_' || character == '\'';
}

static gsize
measure_word (const char *text)
{
  gsize length = 0;

  while (is_in_word (text[length]))
    length++;
  return length;
}

/* NULL unless something but a blank is there. GHC counts a tab as reaching a multiple of eight. */
static const char *
find_character (const Trial *self, guint line, guint column)
{
  const char *at = line >= 1 && line <= self->n_lines ? self->lines[line - 1] : "";

  for (guint now = 1; now < column && *at != '\0'; at = g_utf8_next_char (at))
    now += *at == '\t' ? TAB_WIDTH - (now - 1) % TAB_WIDTH : 1;
  return *at != '\0' && !g_ascii_isspace (*at) ? at : NULL;
}

/* @name may be NULL. */
static void
try_span (Trial *self, const char *location, const char *name)
{
  if (location == NULL || strncmp (location, self->location, self->file_length) != 0)
    return;

  TksLocation span = tks_location_parse (location);
  const char *first = find_character (self, span.line, span.column);
  const char *last = find_character (self, span.end_line, span.end_column);

  /* Another span that starts past the end puts no cost beside a wrong line. */
  if (span.line == 0 || span.column == 0
      || (span.line > self->n_lines && strcmp (location, self->location) != 0))
    return;
  if (first == NULL || last == NULL
      || (span.column > 1 && g_ascii_isalpha (first[-1]) && g_ascii_isalpha (*first))
      || (last != first && g_ascii_isalnum (*last) && g_ascii_isalnum (last[1])))
    self->has_misfit = TRUE;
  else if (span.column == 1 && name != NULL && *name != '\0' && name[measure_word (name)] == '\0')
    {
      /* Template Haskell and deriving define names that are nowhere in the text. */
      gboolean is_found = strstr (first, name) != NULL;

      self->has_misfit |= !is_found && g_hash_table_contains (self->defined, name);
      self->n_named++;
      self->n_found += is_found;
    }
}

TksSourceFit
tks_source_fit (const TksRun *run, const char *location, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (g_str_has_prefix (text, "\ufeff") ? text + 3 : text, "\n", -1);
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Trial self = { location, tks_location_parse (location).file_length + 1, lines,
                 g_strv_length (lines) - g_str_has_suffix (text, "\n"), defined };

  for (GStrv line = lines; *line != NULL; line++)
    g_hash_table_add (defined, g_strndup (*line, measure_word (*line)));
  try_span (&self, location, NULL);
  for (const TksProfile *profile = run->profiles; profile < run->profiles + TKS_N_PROFILES;
       profile++)
    for (gsize i = 0; i < profile->frames.len; i++)
      try_span (&self, profile->frames.at[i].location,
                profile->has_places ? NULL : profile->frames.at[i].name);
  for (gsize i = 0; i < run->heap.info_tables.len; i++)
    try_span (&self, run->heap.info_tables.at[i].location, NULL);
  for (gsize i = 0; i < run->ticky.counters.len; i++)
    try_span (&self, run->ticky.counters.at[i].info.location, NULL);

  if (self.has_misfit || (self.n_named > 0 && self.n_found == 0))
    return TKS_SOURCE_FITS_NOT;
  return self.n_found > 0 ? TKS_SOURCE_FITS_NAMES : TKS_SOURCE_FITS_SHAPES;
}
