#include "base/tks-text.h"

#define NS_PER_S 1000000000

static const char digit_pairs[] =
    "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
    "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
    "8081828384858687888990919293949596979899";

static inline guint
count_digits (guint64 number)
{
  guint n_digits = 1;

  for (; number >= 10000; number /= 10000)
    n_digits += 4;
  return n_digits + (number >= 10) + (number >= 100) + (number >= 1000);
}

/* Writes the last @n_digits of @number. */
static inline void
write_digits (char *start, guint n_digits, guint64 number)
{
  for (; n_digits >= 2; n_digits -= 2, number /= 100)
    memcpy (start + n_digits - 2, digit_pairs + 2 * (number % 100), 2);
  if (n_digits > 0)
    *start = (char) ('0' + number % 10);
}

void
tks_string_append_padded (GString *text, guint64 number, guint width, char padding)
{
  guint n_digits = count_digits (number);
  char *at = tks_string_extend (text, MAX (n_digits, width));

  for (; width > n_digits; width--)
    *at++ = padding;
  write_digits (at, n_digits, number);
}

void
tks_string_append_seconds (GString *text, guint64 ns, guint width)
{
  tks_string_append_padded (text, ns / NS_PER_S, width, ' ');

  char *fraction = tks_string_extend (text, 10);
  fraction[0] = '.';
  write_digits (fraction + 1, 4, ns % NS_PER_S / 100000);
  write_digits (fraction + 5, 5, ns % 100000);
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

void
tks_string_append_markup (GString *text, const char *string, gssize length)
{
  g_autoptr (GString) printable = g_string_new (NULL);

  /* XML has no way to write these two. */
  tks_string_append_printable (printable, string, length);
  g_string_replace (printable, "\xef\xbf\xbe", "\xef\xbf\xbd", 0);
  g_string_replace (printable, "\xef\xbf\xbf", "\xef\xbf\xbd", 0);

  g_autofree char *escaped = g_markup_escape_text (printable->str, (gssize) printable->len);
  g_string_append (text, escaped);
}
