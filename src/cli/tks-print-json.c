/* Written as it goes. A tree of json-glib's nodes takes 2 kB for each row of a series. */
#include "base/tks-text.h"
#include "cli/tks-print.h"

typedef struct
{
  TksOutput *output;
  GString *text;
  guint depth;
  gboolean is_empty; /* The innermost object or array, so far. */
} Writer;

static void
begin_line (Writer *self)
{
  gsize width = 2 * (gsize) self->depth;
  memset (tks_string_extend (g_string_append_c (self->text, '\n'), width), ' ', width);
}

/* @key is NULL within an array. */
static void
begin_value (Writer *self, const char *key)
{
  tks_string_append (self->text, self->is_empty ? "" : ",");
  begin_line (self);
  self->is_empty = FALSE;
  if (key == NULL)
    return;
  tks_string_append_json (self->text, key, strlen (key));
  tks_string_append (self->text, " : ");
}

static void
open_container (Writer *self, const char *key, char bracket)
{
  begin_value (self, key);
  g_string_append_c (self->text, bracket);
  self->depth++;
  self->is_empty = TRUE;
}

static void
close_container (Writer *self, char bracket)
{
  self->depth--;
  if (!self->is_empty)
    begin_line (self);
  g_string_append_c (self->text, bracket);
  self->is_empty = FALSE;
}

/* With from one to four decimals. Adding 0 turns -0 into 0. */
static void
append_real (GString *text, double real)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  gsize length = strlen (g_ascii_formatd (digits, sizeof digits, "%.4f",
                                          round (CLAMP (real, -9e16, 9e16) * 1e4) / 1e4 + 0.0));

  while (digits[length - 1] == '0' && digits[length - 2] != '.')
    length--;
  g_string_append_len (text, digits, (gssize) length);
}

static void
add_member (Writer *self, const char *key, TksCell cell, TksCellType type)
{
  if (key == NULL)
    return;
  begin_value (self, key);
  if (!tks_cell_is_known (cell, type))
    tks_string_append (self->text, "null");
  else if (type == TKS_CELL_TEXT)
    tks_string_append_json (self->text, cell.text, strlen (cell.text));
  else if (type == TKS_CELL_FLAG)
    tks_string_append (self->text, cell.amount != 0 ? "true" : "false");
  else if (tks_cell_type_is_real (type))
    append_real (self->text, cell.real);
  else
    tks_string_append_number (self->text, MIN (cell.amount, G_MAXINT64));
}

static void
add_cell (Writer *self, const TksTableColumn *column, TksCell cell)
{
  if (column->may_be_empty && cell.text != NULL && *cell.text == '\0')
    {
      begin_value (self, column->key);
      tks_string_append (self->text, "\"\"");
    }
  else
    add_member (self, column->key, cell, column->type);
}

static gboolean
add_table (Writer *self, const char *key, const TksTable *table, guint64 limit, GError **error)
{
  g_autofree guint32 *order = tks_table_dup_order (table);

  open_container (self, key, '[');
  for (gsize i = 0; i < tks_table_count_shown (table, limit); i++)
    {
      open_container (self, NULL, '{');
      for (guint column = 0; column < table->columns.len; column++)
        add_cell (self, &table->columns.at[column],
                  tks_table_get (table, tks_order_get_row (order, i), column));
      close_container (self, '}');
      if (!tks_output_flush (self->output, error))
        return FALSE;
    }
  close_container (self, ']');
  return TRUE;
}

static gboolean
add_section (Writer *self, const TksReport *report, gsize index, guint64 limit, GError **error)
{
  const TksSection *section = &report->sections.at[index];
  gboolean is_first = index == 0 || g_strcmp0 (section[-1].key, section->key) != 0;
  gboolean is_last = index + 1 == report->sections.len
                     || g_strcmp0 (section[1].key, section->key) != 0;

  if (section->facts.len == 0 && section->table == NULL)
    {
      add_member (self, section->key, TKS_TEXT (NULL), TKS_CELL_TEXT);
      return TRUE;
    }
  if (section->key != NULL && is_first)
    open_container (self, section->key, '{');
  for (gsize i = 0; i < section->facts.len; i++)
    add_member (self, section->facts.at[i].key, section->facts.at[i].value,
                section->facts.at[i].type);
  if (section->table != NULL && !add_table (self, section->table_key, section->table, limit, error))
    return FALSE;
  if (section->key != NULL && is_last)
    close_container (self, '}');
  return TRUE;
}

gboolean
tks_report_write_json (const TksReport *report, guint64 limit, TksOutput *output, GError **error)
{
  Writer self = { output, g_string_append_c (tks_output_get_buffer (output), '{'), 1, TRUE };

  for (gsize i = 0; i < report->sections.len; i++)
    if (!add_section (&self, report, i, limit, error))
      return FALSE;
  close_container (&self, '}');
  g_string_append_c (self.text, '\n');
  return TRUE;
}
