/* Reads the JSON that GHC writes, a token at a time.
 *
 * json-glib cannot be used: each stack frame nests two levels, which it refuses or overflows on,
 * and the text is not always valid. GHC leaves quotes and backslashes in strings unescaped, and
 * writes a decimal comma if the program has set its locale. */
#pragma once

#include "base/tks-column.h"

typedef enum
{
  TKS_JSON_OPEN, /* Of an object or an array. */
  TKS_JSON_CLOSE,
  TKS_JSON_STRING,
  TKS_JSON_COUNT,
  TKS_JSON_OTHER, /* Any other number, true, false or null. */
  TKS_JSON_END,   /* The outermost value is closed. */
  TKS_JSON_BROKEN,
} TksJsonToken;

typedef struct
{
  const char *at;
  const char *end;
  TksByteColumn open; /* The bracket of each container that is open. */
  gboolean has_started;
  gboolean is_from_windows; /* Then any string may be a path, such as C:\tools\new. */

  /* Of the latest token. */
  GString *key; /* Empty within an array. */
  GString *string;
  guint64 count;
} TksJsonScanner;

/* @text ends in a NUL, and has no other. */
void tks_json_scanner_init (TksJsonScanner *self, const char *text, gsize length);
void tks_json_scanner_clear (TksJsonScanner *self);
TksJsonToken tks_json_scanner_next (TksJsonScanner *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksJsonScanner, tks_json_scanner_clear)
