/* Interned text. What comes out is valid UTF-8 whatever went in, lives as long as the pool, and is
 * the same pointer for the same text. */
#pragma once

#include <glib.h>

typedef GStringChunk TksStrings;

TksStrings *tks_strings_new (void);
void tks_strings_free (TksStrings *self);
const char *tks_strings_add (TksStrings *self, const char *text, gssize length);
const char *tks_strings_printf (TksStrings *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Appends @text so that it is safe for a terminal or a one-line label: control characters become
 * visible escapes such as \n and \x1b, and bytes that are not UTF-8 become U+FFFD. */
void tks_string_append_printable (GString *string, const char *text, gssize length);
char *tks_printable (const char *text);
