#include "eventlog/tks-event.h"

/* Without its NUL, a string runs to the end. */
static TksValue
take_string (TksCursor *cursor)
{
  TksValue string = { .data = cursor->at };

  while (cursor->at < cursor->end && *cursor->at++ != '\0')
    string.length++;
  return string;
}

static TksValue
take_bytes (TksCursor *cursor, gsize length)
{
  const guint8 *data = tks_cursor_take (cursor, length);
  return (TksValue){ .data = data, .length = data != NULL ? length : 0 };
}

static TksValue
take_rest (TksCursor *cursor, const TksField *field)
{
  gsize length = tks_cursor_remaining (cursor);

  for (const TksField *later = field + 1; later->name != NULL; later++)
    length -= MIN (length, later->type);

  TksValue rest = take_bytes (cursor, length);
  /* The runtime ends a message that it had to cut with a NUL. */
  if (field->type == TKS_FIELD_TEXT && rest.length > 0 && rest.data[rest.length - 1] == '\0')
    rest.length--;
  return rest;
}

static TksValue
take_field (TksCursor *cursor, const TksField *field, guint64 previous_number)
{
  if (tks_field_is_number (field))
    return (TksValue){ .number = tks_cursor_read (cursor, field->type) };
  if (field->type == TKS_FIELD_STRING)
    return take_string (cursor);
  if (field->type != TKS_FIELD_U32_ARRAY)
    return take_rest (cursor, field);

  TksValue array = take_bytes (cursor, 4 * previous_number);
  array.number = array.length / 4;
  return array;
}

guint
tks_event_decode (const TksEvent *self, TksValue values[TKS_MAX_FIELDS])
{
  TksCursor cursor = tks_cursor_over (self->payload, self->length);
  guint n_values = 0;

  memset (values, 0, TKS_MAX_FIELDS * sizeof *values);
  for (const TksField *field = self->type->layout->fields; field->name != NULL; field++)
    {
      if (field->flags & TKS_FIELD_OPTIONAL && tks_cursor_remaining (&cursor) == 0)
        break;

      TksValue value = take_field (&cursor, field, n_values > 0 ? values[n_values - 1].number : 0);
      if (cursor.overrun)
        break;
      values[n_values++] = value;
    }
  return n_values;
}

TksValue
tks_event_get (const TksEvent *self, const char *field_name)
{
  TksValue values[TKS_MAX_FIELDS];
  guint n_values = tks_event_decode (self, values);

  for (guint i = 0; i < n_values; i++)
    if (g_str_equal (self->type->layout->fields[i].name, field_name))
      return values[i];
  return (TksValue){ .data = (const guint8 *) "" };
}

gboolean
tks_value_pop_string (TksValue *strings, TksValue *string)
{
  if (strings->length == 0)
    return FALSE;

  TksCursor cursor = tks_cursor_over (strings->data, strings->length);
  *string = take_string (&cursor);
  strings->data = cursor.at;
  strings->length = tks_cursor_remaining (&cursor);
  return TRUE;
}

/* Since 9.6.7 GHC states one byte more than it writes, and in any version the 16-bit length wraps
 * when the strings are huge. So the strings themselves say where the event ends. */
TksFit
tks_event_measure_ipe (TksEvent *self, const guint8 *end)
{
  const guint n_strings = 6;
  gsize available = (gsize) (end - self->payload);
  gsize used = sizeof (guint64);

  for (guint i = 0; i < n_strings; i++)
    {
      const guint8 *nul = used < available ? memchr (self->payload + used, 0, available - used)
                                           : NULL;
      if (nul == NULL)
        return TKS_FIT_SHORT;
      used = (gsize) (nul + 1 - self->payload);
    }

  if (self->length == (guint16) used || self->length == (guint16) (used + 1))
    self->length = (guint32) used;
  else if (self->length < used)
    return TKS_FIT_UNSOUND;
  return self->length <= available ? TKS_FIT_WHOLE : TKS_FIT_SHORT;
}
