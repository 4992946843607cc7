/* Interned text. What comes out is valid UTF-8 whatever went in, lives as long as the pool, and is
 * the same pointer for the same text. */
#pragma once

#include <glib.h>

/* For long keys. With g_str_hash(), which takes a byte at a time, the names of a heap profile's
 * stacks are a twentieth of its load. */
guint tks_hash_text (gconstpointer key);

typedef struct _TksStrings TksStrings;

TksStrings *tks_strings_new (void);
void tks_strings_free (TksStrings *self);
const char *tks_strings_add (TksStrings *self, const char *text, gssize length);
const char *tks_strings_printf (TksStrings *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The texts that were kept lately. All zeros is an empty cache. */
typedef struct
{
  const char *texts[256];
} TksRecentStrings;

/* For messages, of which a log can have millions, all different or all the same. It shares only
 * with @recent texts, which needs no allocation to look up and no table that grows. */
const char *tks_strings_add_message (TksStrings *self, TksRecentStrings *recent, const char *text,
                                     gsize length);

/* Appends @text so that it is safe for a terminal or a one-line label: control characters become
 * visible escapes such as \n and \x1b, and bytes that are not UTF-8 become U+FFFD. */
void tks_string_append_printable (GString *string, const char *text, gssize length);
char *tks_printable (const char *text);

/* As a shell would need them; NULL if there are none. */
char *tks_join_arguments (const char *const *arguments, gsize n_arguments);
