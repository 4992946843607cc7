#include "model/tks-info-tables.h"

#include "base/tks-id-map.h"
#include "eventlog/tks-event-names.h"

static TksCursor
open_slot (const TksInfoTables *self, gsize slot)
{
  return tks_spill_get (&self->entries, (guint64) self->positions.at[slot] * TKS_SPILL_ALIGNMENT);
}

guint64
tks_info_tables_get_id (const TksInfoTables *self, gsize slot)
{
  if (self->marks.at[slot] == 0)
    return 0;

  TksCursor entry = open_slot (self, slot);
  return tks_cursor_read (&entry, sizeof (guint64));
}

static guint8
mark_of (guint64 id)
{
  return (guint8) (1 + tks_hash_id (id) % G_MAXUINT8);
}

static gsize
find_slot (const TksInfoTables *self, guint64 id)
{
  guint8 mark = mark_of (id);

  for (gsize slot = tks_hash_id (id) * self->marks.len >> 32;;
       slot = slot + 1 < self->marks.len ? slot + 1 : 0)
    if (self->marks.at[slot] == 0
        || (self->marks.at[slot] == mark && tks_info_tables_get_id (self, slot) == id))
      return slot;
}

static void
index_entry (TksInfoTables *self, guint64 id, guint64 position)
{
  gsize slot = find_slot (self, id);

  self->marks.at[slot] = mark_of (id);
  self->positions.at[slot] = (guint32) (position / TKS_SPILL_ALIGNMENT);
}

/* A file's entries are all there by the first look-up, so the table is made once, and after the
 * loader's buffers are freed. That of a stream doubles. */
static void
index_new_entries (TksInfoTables *self)
{
  if (self->n_entries + self->n_entries / 4 >= self->marks.len)
    {
      gsize n_slots = MAX (2 * self->marks.len, self->n_entries + self->n_entries / 3 + 1);

      self->marks.len = self->n_indexed = self->next_position = 0;
      tks_column_reserve (&self->marks, n_slots);
      tks_column_reserve (&self->positions, n_slots);
      tks_column_pad (&self->marks, n_slots, 0);
      tks_column_pad (&self->positions, n_slots, 0);
    }
  for (; self->n_indexed < self->n_entries; self->n_indexed++)
    {
      TksCursor entry = tks_spill_get (&self->entries, self->next_position);
      gsize length = tks_cursor_remaining (&entry);

      index_entry (self, tks_cursor_read (&entry, sizeof (guint64)), self->next_position);
      self->next_position += tks_spill_measure (length);
    }
}

gsize
tks_info_tables_count_slots (const TksInfoTables *self)
{
  if (self->n_indexed < self->n_entries)
    index_new_entries ((TksInfoTables *) self);
  return self->marks.len;
}

void
tks_info_tables_add (TksInfoTables *self, const TksEvent *event)
{
  guint8 *entry;

  tks_spill_add (&self->entries, event->length, &entry);
  memcpy (entry, event->payload, event->length);

  self->n_entries++;
  self->n_bytes += event->length;
}

void
tks_info_tables_add_table (TksInfoTables *self, guint64 id, const TksInfoTable *table)
{
  const char *texts[] = { table->table_name, table->closure_type, table->type,
                          table->binding,    table->module,       table->location };
  guint64 big_endian_id = GUINT64_TO_BE (id);
  TksByteColumn payload = { 0 };

  tks_byte_column_append (&payload, &big_endian_id, sizeof id);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    tks_byte_column_append (&payload, texts[i], strlen (texts[i]) + 1);
  tks_info_tables_add (self, &(TksEvent){ .payload = payload.at, .length = (guint32) payload.len });
  tks_column_clear (&payload);
}

gboolean
tks_info_tables_contain (const TksInfoTables *self, guint64 id)
{
  return tks_info_tables_count_slots (self) > 0 && self->marks.at[find_slot (self, id)] != 0;
}

/* Returns NULL if there is no such entry. */
static const char *
find_texts (const TksInfoTables *self, guint64 id)
{
  if (tks_info_tables_count_slots (self) == 0)
    return NULL;

  gsize slot = find_slot (self, id);
  if (self->marks.at[slot] == 0)
    return NULL;

  TksCursor entry = open_slot (self, slot);
  return tks_cursor_read (&entry, sizeof id) == id && !entry.overrun ? (const char *) entry.at
                                                                     : NULL;
}

TksClosureType
tks_info_tables_probe (gconstpointer tables, guint64 id)
{
  const char *table_name = find_texts (tables, id);

  if (table_name == NULL)
    return TKS_INVALID_OBJECT;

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
  const char *texts = find_texts (self, id);
  guint64 closure_type;

  if (texts == NULL)
    return FALSE;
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
  tks_spill_clear (&self->entries);
  tks_column_clear (&self->positions);
  tks_column_clear (&self->marks);
  *self = (TksInfoTables){ 0 };
}
