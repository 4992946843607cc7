#include "base/tks-strings.h"

#include <string.h>

struct _TksStrings
{
  GStringChunk *chunk;
  GHashTable *interned;
};

guint
tks_hash_text (gconstpointer key)
{
  const char *text = key;
  gsize length = strlen (text);
  guint64 hash = length;

  for (guint64 word; length >= sizeof word; text += sizeof word, length -= sizeof word)
    {
      memcpy (&word, text, sizeof word);
      hash = (hash ^ hash >> 29 ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
    }
  return (guint) (hash >> 32) + g_str_hash (text);
}

TksStrings *
tks_strings_new (void)
{
  TksStrings self = { g_string_chunk_new (16384), g_hash_table_new (tks_hash_text, g_str_equal) };
  return g_memdup2 (&self, sizeof self);
}

void
tks_strings_free (TksStrings *self)
{
  g_hash_table_unref (self->interned);
  g_string_chunk_free (self->chunk);
  g_free (self);
}

const char *
tks_strings_add (TksStrings *self, const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  char *kept = g_hash_table_lookup (self->interned, valid);

  if (kept == NULL)
    g_hash_table_add (self->interned, kept = g_string_chunk_insert (self->chunk, valid));
  return kept;
}

const char *
tks_strings_printf (TksStrings *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return tks_strings_add (self, text, -1);
}

const char *
tks_strings_add_message (TksStrings *self, TksRecentStrings *recent, const char *text, gsize length)
{
  guint hash = 0;

  for (gsize i = 0; i < length; i++)
    hash = hash * 31 + (guchar) text[i];

  const char **slot = &recent->texts[hash % G_N_ELEMENTS (recent->texts)];
  if (*slot != NULL && strnlen (*slot, length + 1) == length && memcmp (*slot, text, length) == 0)
    return *slot;
  if (!g_utf8_validate_len (text, length, NULL))
    return tks_strings_add (self, text, (gssize) length);
  *slot = g_string_chunk_insert_len (self->chunk, text, (gssize) length);
  return *slot;
}

static gboolean
is_line_break_or_reordering (gunichar character)
{
  return (character >= 0x2028 && character <= 0x202e)
         || (character >= 0x2066 && character <= 0x2069);
}

void
tks_string_append_printable (GString *string, const char *text, gssize length)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);

  while (text < end)
    {
      const char *plain = text;
      while (text < end && g_ascii_isprint (*text))
        text++;
      g_string_append_len (string, plain, text - plain);
      if (text == end)
        break;

      gunichar character = *text == '\0' ? 0 : g_utf8_get_char_validated (text, end - text);
      gboolean valid = g_unichar_validate (character);
      if (!valid)
        g_string_append_unichar (string, 0xfffd);
      else if (character == '\n' || character == '\t')
        g_string_append (string, character == '\n' ? "\\n" : "\\t");
      else if (g_unichar_iscntrl (character))
        g_string_append_printf (string, "\\x%02x", character);
      else if (is_line_break_or_reordering (character))
        g_string_append_printf (string, "\\u%04x", character);
      else
        g_string_append_unichar (string, character);
      text = valid ? g_utf8_next_char (text) : text + 1;
    }
}

char *
tks_printable (const char *text)
{
  GString *printable = g_string_new (NULL);
  tks_string_append_printable (printable, text, -1);
  return g_string_free (printable, FALSE);
}

char *
tks_join_arguments (const char *const *arguments, gsize n_arguments)
{
  GString *words = g_string_new (NULL);

  for (gsize i = 0; i < n_arguments; i++)
    {
      const char *word = arguments[i];
      gboolean is_plain = *word != '\0' && strpbrk (word, " \t\n\"'\\$`*?[]{}()<>|&;#~!") == NULL;
      g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);

      g_string_append (g_string_append (words, i > 0 ? " " : ""), quoted);
    }
  return g_string_free (words, n_arguments == 0);
}
