#include "model/tks-info-tables.h"

#include "eventlog/tks-event-names.h"

void
tks_info_tables_add (TksInfoTables *self, const TksEvent *event)
{
  tks_id_map_set (&self->entries, tks_read_u64 (event->payload), (guint32) self->starts.len);
  tks_column_append (&self->starts, self->texts.len);
  tks_byte_column_append (&self->texts, event->payload + sizeof (guint64),
                          event->length - sizeof (guint64));
}

void
tks_info_tables_add_table (TksInfoTables *self, guint64 id, const TksInfoTable *table)
{
  const char *texts[] = { table->table_name, table->closure_type, table->type,
                          table->binding,    table->module,       table->location };

  tks_id_map_set (&self->entries, id, (guint32) self->starts.len);
  tks_column_append (&self->starts, self->texts.len);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    tks_byte_column_append (&self->texts, texts[i], strlen (texts[i]) + 1);
}

TksClosureType
tks_info_tables_probe (gconstpointer tables, guint64 id)
{
  const TksInfoTables *self = tables;
  guint32 entry = tks_id_map_lookup (&self->entries, id);

  if (entry == TKS_NONE)
    return TKS_INVALID_OBJECT;

  const char *table_name = (const char *) self->texts.at + self->starts.at[entry];
  const char *text = table_name + strlen (table_name) + 1;
  for (TksClosureType type = TKS_CONSTR; type < TKS_N_CLOSURE_TYPES && !g_ascii_isdigit (*text);
       type++)
    if (g_str_equal (text, tks_closure_type_name (type)))
      return type;
  return (TksClosureType) MIN (g_ascii_strtoull (text, NULL, 10), TKS_N_CLOSURE_TYPES);
}

static const char *
pop_text (const char **texts, TksStrings *strings)
{
  const char *text = *texts;

  *texts += strlen (text) + 1;
  return tks_strings_add (strings, text, -1);
}

gboolean
tks_info_tables_lookup (const TksInfoTables *self, guint64 id, TksStrings *strings,
                        TksInfoTable *table)
{
  guint32 entry = tks_id_map_lookup (&self->entries, id);
  guint64 closure_type;

  if (entry == TKS_NONE)
    return FALSE;

  const char *texts = (const char *) self->texts.at + self->starts.at[entry];
  table->table_name = pop_text (&texts, strings);
  table->closure_type = pop_text (&texts, strings);
  table->type = pop_text (&texts, strings);
  table->binding = pop_text (&texts, strings);
  table->module = pop_text (&texts, strings);
  table->location = pop_text (&texts, strings);

  if (g_ascii_string_to_unsigned (table->closure_type, 10, 0, G_MAXUINT, &closure_type, NULL)
      && tks_closure_type_name (closure_type) != NULL)
    table->closure_type = tks_strings_add (strings, tks_closure_type_name (closure_type), -1);
  /* Since 9.6 a location is written as file, colon, span, even if it lacks one or both. */
  if (g_str_has_suffix (table->location, ":"))
    table->location = tks_strings_add (strings, table->location,
                                       (gssize) strlen (table->location) - 1);
  return TRUE;
}

void
tks_info_tables_clear (TksInfoTables *self)
{
  tks_column_clear (&self->texts);
  tks_column_clear (&self->starts);
  tks_id_map_clear (&self->entries);
}
