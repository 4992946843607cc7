#include "import/prof/tks-json-scanner.h"

#include <string.h>

void
tks_json_scanner_init (TksJsonScanner *self, const char *text, gsize length)
{
  *self = (TksJsonScanner){ text, text + length, .key = g_string_new (NULL),
                            .string = g_string_new (NULL) };
  self->is_from_windows = g_regex_match_simple (
      "\\.exe\"|\"[A-Za-z]:\\\\|\"src_loc\": \"[^\"]*\\\\", text, G_REGEX_RAW, 0);
}

void
tks_json_scanner_clear (TksJsonScanner *self)
{
  tks_column_clear (&self->open);
  g_string_free (self->key, TRUE);
  g_string_free (self->string, TRUE);
}

static const char *
skip_blanks (const char *at)
{
  while (*at == ' ' || *at == '\n' || *at == '\t')
    at++;
  return at;
}

/* If a key and its colon start at @at, returns what follows them. */
static const char *
skip_key (const char *at, gsize *length)
{
  if (*at != '"')
    return NULL;
  for (*length = 0; g_ascii_isalnum (at[1 + *length])
                    || (at[1 + *length] != '\0' && strchr ("_-$", at[1 + *length]) != NULL);)
    ++*length;
  at += 1 + *length;
  if (*at != '"' || *(at = skip_blanks (at + 1)) != ':')
    return NULL;
  return skip_blanks (at + 1);
}

/* Whether what starts at @at can follow a member of an object. */
static gboolean
ends_member (const char *at)
{
  gsize length;

  at = skip_blanks (at);
  if (*at == '}')
    return strchr (",]}", *skip_blanks (at + 1)) != NULL;
  return *at == '\0' || (*at == ',' && skip_key (skip_blanks (at + 1), &length) != NULL);
}

static gboolean
ends_item (const char *at)
{
  at = skip_blanks (at);
  return *at == ']' ? ends_member (at + 1) : *at == ',' && *skip_blanks (at + 1) == '"';
}

static gboolean
is_in_object (const TksJsonScanner *self)
{
  return self->open.len > 0 && *tks_column_last (&self->open) == '{';
}

static gunichar
read_hex (const char *at)
{
  gunichar unit = 0;

  for (int i = 0; i < 4; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return 0;
      unit = unit << 4 | (gunichar) g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

/* Returns FALSE if a backslash starts no escape. In a path, \n and \t are taken to start none. */
static gboolean
unescape (GString *string, const char *at, const char *end, gboolean is_path)
{
  for (; at < end; at++)
    {
      const char *letters = is_path ? "\"\\/" : "\"\\/bfnrt";
      const char *letter = *at == '\\' && at + 1 < end ? strchr (letters, at[1]) : NULL;
      gunichar character = *at == '\\' && at[1] == 'u' ? read_hex (at + 2) : 0;

      if (*at != '\\')
        g_string_append_c (string, *at);
      else if (letter != NULL)
        g_string_append_c (string, "\"\\/\b\f\n\r\t"[letter - letters]);
      else if (character == 0)
        return FALSE;
      at += letter != NULL ? 1 : character != 0 ? 5 : 0;

      if (character >> 10 == 0xd800 >> 10 && at[1] == '\\' && at[2] == 'u'
          && read_hex (at + 3) != 0)
        {
          character = 0x10000 + ((character & 0x3ff) << 10 | (read_hex (at + 3) & 0x3ff));
          at += 6;
        }
      if (character != 0)
        g_string_append_unichar (string, character);
    }
  return TRUE;
}

/* A quote ends a string only if what follows can follow one. */
static TksJsonToken
scan_string (TksJsonScanner *self)
{
  const char *start = self->at + 1;
  const char *end = start;

  while ((end = strchr (end, '"')) != NULL
         && !(is_in_object (self) ? ends_member : ends_item) (end + 1))
    end++;
  if (end == NULL)
    return TKS_JSON_BROKEN;

  if (!unescape (g_string_truncate (self->string, 0), start, end,
                 self->is_from_windows || g_str_equal (self->key->str, "src_loc")))
    g_string_append_len (g_string_truncate (self->string, 0), start, end - start);
  self->at = end + 1;
  return TKS_JSON_STRING;
}

static TksJsonToken
scan_scalar (TksJsonScanner *self)
{
  const char *start = self->at;
  const char *digits_end = start;

  for (self->count = 0; g_ascii_isdigit (*digits_end); digits_end++)
    self->count = self->count * 10 + (guint64) (*digits_end - '0');

  const char *end = digits_end;
  if (end > start && *end == ',' && g_ascii_isdigit (end[1]) && is_in_object (self))
    end++;
  while (g_ascii_isalnum (*end) || *end == '.' || *end == '+' || *end == '-')
    end++;

  /* A number that runs into the end of the input may have lost digits. */
  if (end == start || end == self->end)
    return TKS_JSON_BROKEN;
  self->at = end;

  /* Some tools write whole numbers back as 12.0. */
  gboolean is_whole = digits_end == end
                      || (*digits_end == '.'
                          && digits_end + 1 + strspn (digits_end + 1, "0") == end);
  return is_whole && digits_end > start && digits_end - start <= 19 ? TKS_JSON_COUNT
                                                                    : TKS_JSON_OTHER;
}

TksJsonToken
tks_json_scanner_next (TksJsonScanner *self)
{
  if (self->has_started && self->open.len == 0)
    return TKS_JSON_END;
  self->has_started = TRUE;

  self->at = skip_blanks (self->at);
  if (*self->at == ',')
    self->at = skip_blanks (self->at + 1);
  if (self->open.len > 0 && *self->at == (is_in_object (self) ? '}' : ']'))
    {
      self->at++;
      self->open.len--;
      return TKS_JSON_CLOSE;
    }

  g_string_truncate (self->key, 0);
  if (is_in_object (self))
    {
      gsize length = 0;
      const char *value = skip_key (self->at, &length);

      if (value == NULL)
        return TKS_JSON_BROKEN;
      g_string_append_len (self->key, self->at + 1, (gssize) length);
      self->at = value;
    }

  if (*self->at != '{' && *self->at != '[')
    return *self->at == '"' ? scan_string (self) : scan_scalar (self);
  tks_column_append (&self->open, (guint8) *self->at++);
  return TKS_JSON_OPEN;
}
