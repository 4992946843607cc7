#include "base/tks-text.h"

#define NS_PER_S 1000000000

void
tks_string_append_padded (GString *text, guint64 number, guint width, char padding)
{
  guint n_digits = 1;

  for (guint64 limit = 10; number >= limit && n_digits < 20; limit *= 10)
    n_digits++;

  char *start = tks_string_extend (text, MAX (n_digits, width));
  char *at = start + MAX (n_digits, width);
  for (; n_digits >= 2; n_digits -= 2, number /= 100)
    {
      guint pair = (guint) (number % 100);
      *--at = (char) ('0' + pair % 10);
      *--at = (char) ('0' + pair / 10);
    }
  if (n_digits > 0)
    *--at = (char) ('0' + number);
  while (at > start)
    *--at = padding;
}

void
tks_string_append_seconds (GString *text, guint64 ns, guint width)
{
  tks_string_append_padded (text, ns / NS_PER_S, width, ' ');
  g_string_append_c (text, '.');
  tks_string_append_padded (text, ns % NS_PER_S, 9, '0');
}

void
tks_string_append_json (GString *text, const char *string, gsize length)
{
  const char *end = string + length;

  g_string_append_c (text, '"');
  while (string < end)
    {
      gunichar character = (guchar) *string < 0x80
                               ? (guchar) *string
                               : g_utf8_get_char_validated (string, end - string);
      gboolean is_valid = g_unichar_validate (character);

      if (character == '"' || character == '\\')
        g_string_append_c (text, '\\');
      if (character >= ' ' && character <= '~')
        g_string_append_c (text, (char) character);
      else if (character < 0xa0)
        g_string_append_printf (text, "\\u%04x", character);
      else
        g_string_append_unichar (text, is_valid ? character : 0xfffd);
      string = is_valid ? g_utf8_next_char (string) : string + 1;
    }
  g_string_append_c (text, '"');
}
