#include "model/tks-span-message.h"

#include <string.h>

/* NULL unless @text begins with @prefix, and has more. */
static inline const char *
skip (const char *text, const char *prefix)
{
  gsize length = strlen (prefix);

  return strncmp (text, prefix, length) == 0 && text[length] != '\0' ? text + length : NULL;
}

static gboolean
read_key (const char *text, const char *start, const char *stop, TksSpanMessage *self)
{
  const char *started = skip (text, start);
  const char *key = started != NULL ? started : skip (text, stop);

  if (key != NULL)
    *self = (TksSpanMessage){ started != NULL, key, .name = key, strlen (key) };
  return key != NULL;
}

/* ghc-events-analyze tells spans of one name apart by a number before it. */
static void
drop_subscript (TksSpanMessage *self)
{
  gsize n_digits = 0;

  while (g_ascii_isdigit (self->name[n_digits]))
    n_digits++;
  if (n_digits == 0 || skip (self->name + n_digits, " ") == NULL)
    return;
  self->name += n_digits + 1;
  self->name_length -= n_digits + 1;
}

static void
split_off_module (TksSpanMessage *self)
{
  const char *bracket = g_strrstr (self->name, " [");

  if (bracket == NULL || bracket == self->name || !g_str_has_suffix (bracket, "]"))
    return;
  self->name_length = (gsize) (bracket - self->name);
  self->module = bracket + strlen (" [");
  self->module_length = strlen (self->module) - 1;
}

gboolean
tks_span_message_parse (const char *text, TksSpanMessage *message)
{
  if (read_key (text, "START ", "STOP ", message))
    drop_subscript (message);
  else if (read_key (text, "GHC:started: ", "GHC:finished: ", message))
    split_off_module (message);
  else if (read_key (text, TKS_OTEL_BEGIN, TKS_OTEL_END, message))
    {
      message->id = g_ascii_strtoull (g_steal_pointer (&message->key), NULL, 10);
      drop_subscript (message);
    }
  else
    return FALSE;
  return TRUE;
}

gboolean
tks_is_timing_marker (const char *text)
{
  return skip (text, "GHC:") != NULL
         && (skip (text, TKS_GHC_ALLOCS) != NULL || skip (text, "GHC:started: ") != NULL
             || skip (text, "GHC:finished: ") != NULL);
}
