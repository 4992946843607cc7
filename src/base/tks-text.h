/* Writing text by the hundred megabytes. GLib's calls for it are not inlined before 2.76, and its
 * printf allocates. The output is the same in every locale. */
#pragma once

#include "base/tks-strings.h"

#include <string.h>

/* Makes @text longer by @length, and returns the new part. */
static inline char *
tks_string_extend (GString *text, gsize length)
{
  if (G_UNLIKELY (text->len + length >= text->allocated_len))
    return g_string_set_size (text, text->len + length)->str + text->len - length;
  text->len += length;
  text->str[text->len] = '\0';
  return text->str + text->len - length;
}

static inline void
tks_string_append (GString *text, const char *tail)
{
  gsize length = strlen (tail);
  memcpy (tks_string_extend (text, length), tail, length);
}

/* With @padding in front, up to @width. */
void tks_string_append_padded (GString *text, guint64 number, guint width, char padding);

static inline void
tks_string_append_number (GString *text, guint64 number)
{
  tks_string_append_padded (text, number, 0, ' ');
}

/* With all nine decimals, and no unit. */
void tks_string_append_seconds (GString *text, guint64 ns, guint width);

/* With its quotes. */
void tks_string_append_json (GString *text, const char *string, gsize length);

/* As printable text of HTML or XML. */
void tks_string_append_markup (GString *text, const char *string, gssize length);
