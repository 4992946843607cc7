#include "cli/tks-print.h"

#include <json-glib/json-glib.h>

static void
add_member (JsonBuilder *builder, const char *key, TksCell cell, TksCellType type)
{
  if (key == NULL)
    return;

  json_builder_set_member_name (builder, key);
  if (!tks_cell_is_known (cell, type))
    json_builder_add_null_value (builder);
  else if (type == TKS_CELL_TEXT)
    json_builder_add_string_value (builder, cell.text);
  else if (type == TKS_CELL_FLAG)
    json_builder_add_boolean_value (builder, cell.amount != 0);
  else if (tks_cell_type_is_real (type))
    /* Within these bounds json-glib writes no exponent. Adding 0 turns -0 into 0. */
    json_builder_add_double_value (builder,
                                   round (CLAMP (cell.real, -9e16, 9e16) * 1e4) / 1e4 + 0.0);
  else
    json_builder_add_int_value (builder, (gint64) MIN (cell.amount, G_MAXINT64));
}

static void
add_table (JsonBuilder *builder, const TksTable *table, guint64 limit)
{
  g_autofree guint32 *rows = tks_table_sort (table, table->sort_column, table->sort_descending);

  json_builder_begin_array (builder);
  for (gsize i = 0; i < tks_table_count_shown (table, limit); i++)
    {
      json_builder_begin_object (builder);
      for (guint column = 0; column < table->columns.len; column++)
        add_member (builder, table->columns.at[column].key, tks_table_get (table, rows[i], column),
                    table->columns.at[column].type);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_contents (JsonBuilder *builder, const TksSection *section, guint64 limit)
{
  for (gsize i = 0; i < section->facts.len; i++)
    add_member (builder, section->facts.at[i].key, section->facts.at[i].value,
                section->facts.at[i].type);
  if (section->table != NULL)
    add_table (json_builder_set_member_name (builder, section->table_key), section->table, limit);
}

static void
add_section (JsonBuilder *builder, const TksSection *section, guint64 limit)
{
  if (section->key == NULL)
    add_contents (builder, section, limit);
  else if (section->facts.len == 0 && section->table == NULL)
    json_builder_add_null_value (json_builder_set_member_name (builder, section->key));
  else
    {
      json_builder_begin_object (json_builder_set_member_name (builder, section->key));
      add_contents (builder, section, limit);
      json_builder_end_object (builder);
    }
}

void
tks_report_append_json (const TksReport *report, guint64 limit, GString *text)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_autoptr (JsonGenerator) generator = json_generator_new ();

  json_builder_begin_object (builder);
  for (gsize i = 0; i < report->sections.len; i++)
    add_section (builder, &report->sections.at[i], limit);
  json_builder_end_object (builder);

  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  json_generator_set_root (generator, root);
  json_generator_set_pretty (generator, TRUE);
  g_string_append_c (json_generator_to_gstring (generator, text), '\n');

  /* json-glib 1.6 escapes every control character but this one. */
  g_string_replace (text, "\x1f", "\\u001f", 0);
}
