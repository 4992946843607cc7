#include "eventlog/tks-encode.h"

#include "eventlog/tks-block.h"

/* Six of these fit an event. */
#define MAX_STRING_BYTES 8192
#define MAX_REST_BYTES 65000

void
tks_put_big_endian (GString *log, guint64 number, gsize n_bytes)
{
  while (n_bytes-- > 0)
    g_string_append_c (log, (char) (number >> 8 * n_bytes));
}

void
tks_put_header_start (GString *log, const TksEventTypes *types)
{
  if (types == NULL)
    g_string_append (log, TKS_HEADER_MAGIC);
  else
    g_string_append_len (log, g_bytes_get_data (types->header, NULL),
                         (gssize) (g_bytes_get_size (types->header) - strlen (TKS_HEADER_END)));
}

void
tks_put_declaration (GString *log, guint16 id, guint16 size, const char *description)
{
  g_string_append_len (log, "etb", 4);
  tks_put_big_endian (log, id, 2);
  tks_put_big_endian (log, size, 2);
  tks_put_big_endian (log, strlen (description), 4);
  g_string_append (log, description);
  g_string_append_len (log, "\0\0\0\0ete", 8);
}

void
tks_put_event (GString *log, guint16 id, guint64 time_ns, const TksValue *values)
{
  const TksLayout *variable = tks_layout_find (id, TRUE, 0);
  const TksLayout *layout = variable != NULL ? variable : tks_layout_find (id, FALSE, G_MAXSIZE);

  tks_put_big_endian (log, id, 2);
  tks_put_big_endian (log, time_ns, 8);
  tks_put_big_endian (log, 0, variable != NULL ? 2 : 0);

  gsize start = log->len;
  for (const TksField *field = layout->fields; field->name != NULL; field++, values++)
    if (tks_field_is_number (field))
      tks_put_big_endian (log, values->number, field->type);
    else if (field->type == TKS_FIELD_STRING)
      g_string_append_c (g_string_append_len (log, (const char *) values->data,
                                              (gssize) MIN (values->length, MAX_STRING_BYTES)),
                         '\0');
    else
      g_string_append_len (log, (const char *) values->data,
                           (gssize) MIN (values->length, MAX_REST_BYTES));

  guint16 length = GUINT16_TO_BE ((guint16) (log->len - start));
  if (variable != NULL)
    memcpy (log->str + start - sizeof length, &length, sizeof length);
}

void
tks_put_block (GString *log, guint16 cap, guint64 opened_ns, guint64 closed_ns,
               gconstpointer events, gsize length)
{
  tks_put_event (log, TKS_EVENT_BLOCK_MARKER, opened_ns,
                 (TksValue[]){ { TKS_MARKER_BYTES + length }, { closed_ns }, { cap } });
  g_string_append_len (log, events, (gssize) length);
}
