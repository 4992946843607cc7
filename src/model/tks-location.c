#include "model/tks-location.h"

#include <string.h>

/* Matches @form, in which each # is a number, against the end of @text. A path can hold colons,
 * which is why it reads from the right. Returns the length of what comes before, or -1. */
static gssize
match_ending (const char *text, const char *form, guint *numbers)
{
  gsize at = strlen (text);
  gsize n_left = 0;

  for (const char *symbol = form; *symbol != '\0'; symbol++)
    n_left += *symbol == '#';
  for (gsize i = strlen (form); i-- > 0;)
    {
      gsize end = at;

      while (form[i] == '#' && at > 0 && g_ascii_isdigit (text[at - 1]))
        at--;
      if (form[i] == '#' ? at == end : at == 0 || text[--at] != form[i])
        return -1;
      if (form[i] == '#')
        numbers[--n_left] = (guint) MIN (g_ascii_strtoull (text + at, NULL, 10), G_MAXINT);
    }
  return (gssize) at;
}

TksLocation
tks_location_parse (const char *text)
{
  guint n[4] = { 0 };
  gssize length;

  if ((length = match_ending (text, ":(#,#)-(#,#)", n)) >= 0)
    return (TksLocation){ (gsize) length, n[0], n[1], n[2], n[3] };
  if ((length = match_ending (text, ":#:#-#", n)) >= 0)
    return (TksLocation){ (gsize) length, n[0], n[1], n[0], n[2] };
  if ((length = match_ending (text, ":#:#", n)) >= 0)
    return (TksLocation){ (gsize) length, n[0], n[1], n[0], n[1] };
  return (TksLocation){ .file_length = *text == '<' ? 0 : strlen (text) };
}
