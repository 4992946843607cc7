#include "analysis/events/tks-event-text.h"

#include "eventlog/tks-event-names.h"

/* Text and JSON differ only in their punctuation. */
typedef struct
{
  const char *before_name;
  const char *after_name;
  const char *secret;
  void (*append_string) (GString *text, const char *string, gsize length);
} Syntax;

static void
append_quoted (GString *text, const char *string, gsize length)
{
  g_string_append_c (text, '"');
  tks_string_append_printable (text, string, (gssize) length);
  g_string_append_c (text, '"');
}

static const Syntax text_syntax = { " ", "=", "(hidden)", append_quoted };
static const Syntax json_syntax = { ",\"", "\":", "null", tks_string_append_json };

G_ALWAYS_INLINE static inline void
append_name (GString *text, const Syntax *syntax, const char *name)
{
  tks_string_append (text, syntax->before_name);
  tks_string_append (text, name);
  tks_string_append (text, syntax->after_name);
}

static void
append_hex (GString *text, const guint8 *data, gsize length)
{
  g_string_append_c (text, '"');
  for (gsize i = 0; i < 2 * length; i++)
    g_string_append_c (text, "0123456789abcdef"[i % 2 ? data[i / 2] & 15 : data[i / 2] >> 4]);
  g_string_append_c (text, '"');
}

static void
append_list (GString *text, const Syntax *syntax, TksFieldType type, TksValue list)
{
  TksValue string;

  g_string_append_c (text, '[');
  for (gsize i = 0;
       type == TKS_FIELD_STRINGS ? tks_value_pop_string (&list, &string) : i < list.number; i++)
    {
      if (i > 0)
        g_string_append_c (text, ',');
      if (type == TKS_FIELD_STRINGS)
        syntax->append_string (text, (const char *) string.data, string.length);
      else
        tks_string_append_number (text, tks_read_u32 (list.data + 4 * i));
    }
  g_string_append_c (text, ']');
}

static void
append_value (GString *text, const Syntax *syntax, const TksField *field, TksValue value)
{
  if (tks_field_is_number (field))
    tks_string_append_number (text, value.number);
  else if (field->type == TKS_FIELD_BYTES)
    append_hex (text, value.data, value.length);
  else if (field->type == TKS_FIELD_STRINGS || field->type == TKS_FIELD_U32_ARRAY)
    append_list (text, syntax, field->type, value);
  else
    syntax->append_string (text, (const char *) value.data, value.length);
}

static inline guint64
read_number (TksFieldType type, const guint8 *at)
{
  if (type == TKS_FIELD_U32)
    return tks_read_u32 (at);
  if (type == TKS_FIELD_U16)
    return tks_read_u16 (at);
  return type == TKS_FIELD_U64 ? tks_read_u64 (at) : *at;
}

G_ALWAYS_INLINE static inline void
append_fields (GString *text, const Syntax *syntax, const TksEvent *event,
               const TksEventStyle *style)
{
  TksValue values[TKS_MAX_FIELDS];

  if (!tks_event_is_known (event))
    {
      append_name (text, syntax, "payload");
      append_hex (text, event->payload, event->length);
      return;
    }

  /* Most events are a few numbers, which need no decoding. */
  const guint8 *at = event->payload;
  for (const TksField *field = event->type->layout->fields;
       event->type->extent == TKS_EXTENT_FIXED && field->name != NULL; at += field->type, field++)
    {
      append_name (text, syntax, field->name);
      tks_string_append_number (text, read_number (field->type, at));
    }

  guint n_values = event->type->extent != TKS_EXTENT_FIXED ? tks_event_decode (event, values) : 0;
  for (guint i = 0; i < n_values; i++)
    {
      const TksField *field = &event->type->layout->fields[i];

      append_name (text, syntax, field->name);
      if (field->flags & TKS_FIELD_SECRET && !style->shows_secrets)
        tks_string_append (text, syntax->secret);
      else
        append_value (text, syntax, field, values[i]);
    }

  if (event->id == TKS_EVENT_STOP_THREAD)
    {
      const char *reason = tks_stop_status_name (
          tks_stop_status_normalise (style->types, tks_read_u16 (event->payload + 4)));
      if (reason == NULL)
        return;
      append_name (text, syntax, "reason");
      g_string_append_c (text, '"');
      tks_string_append (text, reason);
      g_string_append_c (text, '"');
    }
}

const char *
tks_event_get_name (const TksEvent *event)
{
  return tks_event_is_known (event) ? event->type->layout->name : event->type->description;
}

void
tks_event_append_name (GString *text, const TksEvent *event)
{
  if (tks_event_is_known (event))
    tks_string_append (text, event->type->layout->name);
  else
    tks_string_append_printable (text, event->type->description, -1);
}

void
tks_event_append_text (GString *text, const TksEvent *event, const TksEventStyle *style)
{
  append_fields (text, &text_syntax, event, style);
}

void
tks_event_append_json (GString *text, const TksEvent *event, const TksEventStyle *style)
{
  const char *name = tks_event_get_name (event);

  tks_string_append (text, "{\"time_ns\":");
  tks_string_append_number (text, event->time_ns);
  tks_string_append (text, ",\"capability\":");
  if (event->cap == TKS_NO_CAP)
    tks_string_append (text, "null");
  else
    tks_string_append_number (text, event->cap);
  tks_string_append (text, ",\"id\":");
  tks_string_append_number (text, event->id);
  tks_string_append (text, ",\"name\":");
  tks_string_append_json (text, name, strlen (name));
  append_fields (text, &json_syntax, event, style);
  g_string_append_c (text, '}');
}
