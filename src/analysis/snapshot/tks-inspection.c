#include "analysis/snapshot/tks-inspection.h"

#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-closure-text.h"
#include "snapshot/tks-cost-centres.h"
#include "snapshot/tks-dominators.h"

#include <glib/gi18n.h>

#define BYTES_IN_ROW ((gsize) 16)

/* Rows beyond the limit are counted, and not made. */
typedef struct
{
  TksGraph *graph;
  TksTable *table;
  guint64 max_rows;
  guint64 n_rows;
} Rows;

static Rows
rows_new (TksGraph *graph, const char *first_title, guint64 max_rows)
{
  const TksTableColumn columns[] = {
    { "field", first_title, TKS_CELL_TEXT, 16 },
    { NULL, _ ("Closure"), TKS_CELL_TEXT, 18 },
    { "name", NULL, TKS_CELL_TEXT },
    { "value", _ ("Value"), TKS_CELL_TEXT },
    { "retained_bytes", _ ("Retained"), TKS_CELL_BYTES },
    { "address", _ ("Address"), TKS_CELL_TEXT, 14 },
    TKS_NODE_COLUMN,
  };

  return (Rows){ graph, tks_table_new (graph, columns, G_N_ELEMENTS (columns)),
                 max_rows > 0 ? max_rows : G_MAXUINT64 };
}

static gboolean
claim_row (Rows *self)
{
  return self->n_rows++ < self->max_rows;
}

/* These two take over their texts. */
static void
add_plain (Rows *self, char *field, char *value)
{
  TksTable *table = self->table;

  tks_table_add_row (table, (guint32) tks_table_count_rows (table),
                     (TksCell[]){ tks_table_take_text (table, field), TKS_TEXT (NULL),
                                  TKS_TEXT (NULL), tks_table_take_text (table, value),
                                  TKS_AMOUNT (TKS_UNKNOWN), TKS_TEXT (NULL),
                                  TKS_AMOUNT (TKS_NONE) });
}

static void
add_link (Rows *self, char *field, guint32 node)
{
  TksTable *table = self->table;
  const TksInfo *info = tks_graph_get_info (self->graph, node);
  gboolean is_roots = node == TKS_ROOTS_NODE;
  TksCell address = tks_table_take_text (
      table, is_roots ? NULL : tks_format_address (self->graph->addresses.at[node]));

  tks_table_add_row (
      table, (guint32) tks_table_count_rows (table),
      (TksCell[]){ tks_table_take_text (table, field),
                   tks_table_take_text (table, tks_info_dup_title (info)), TKS_TEXT (info->key),
                   tks_table_take_text (table, tks_closure_dup_value (self->graph, node)),
                   TKS_AMOUNT (tks_graph_get_dominators (self->graph)->retained[node]), address,
                   TKS_AMOUNT (node) });
}

/* A word's type is not recorded, so it is shown as each thing that it could well be. */
static char *
describe_word (guint64 word)
{
  union
  {
    guint64 word;
    double real;
  } value = { word };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *integer = g_strdup_printf ("%" G_GINT64_FORMAT " (0x%" G_GINT64_MODIFIER "x)",
                                              (gint64) word, word);

  if (!(fabs (value.real) > 1e-30 && fabs (value.real) < 1e30))
    return g_steal_pointer (&integer);

  return g_strdup_printf ("%s as a Double, or %s",
                          g_ascii_formatd (digits, sizeof digits, "%.15g", value.real), integer);
}

static char *
dump_bytes (const guint8 *bytes, gsize length)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < length; i++)
    g_string_append_printf (text, "%02x ", bytes[i]);
  g_string_append_c (text, ' ');
  for (gsize i = 0; i < length; i++)
    g_string_append_c (text, g_ascii_isprint (bytes[i]) ? (char) bytes[i] : '.');
  return g_string_free (text, FALSE);
}

static char *
describe_frame (const TksInfo *info)
{
  g_autofree char *title = tks_info_dup_title (info);
  return g_strchomp (g_strjoin (" ", title, info->source.location, NULL));
}

static void
list_fields (Rows *self, guint32 node)
{
  g_auto (TksClosure) closure = { .wants_words = TRUE };
  guint32 edge = 0;

  tks_graph_decode (self->graph, node, &closure);
  for (gsize i = 0; i < closure.fields.len; i++)
    {
      const TksMember *field = &closure.fields.at[i];

      if ((field->kind <= TKS_MEMBER_WEAK && field->value == 0) || !claim_row (self))
        continue;
      if (field->kind == TKS_MEMBER_FRAME)
        add_plain (self, g_strdup ("frame"),
                   describe_frame (&self->graph->infos.tables.at[field->value]));
      else if (field->kind == TKS_MEMBER_WORD)
        add_plain (self, tks_member_dup_name (field), describe_word (field->value));
      else
        add_link (self, tks_member_dup_name (field),
                  tks_graph_get_target (self->graph, node, edge++));
    }
  if (tks_graph_get_info (self->graph, node)->type != TKS_ARR_WORDS)
    return;
  for (gsize at = 0; at < closure.payload.length; at += BYTES_IN_ROW)
    if (claim_row (self))
      add_plain (
          self, g_strdup_printf ("from byte %u", (guint) at),
          dump_bytes (closure.payload.data + at, MIN (closure.payload.length - at, BYTES_IN_ROW)));
}

static char *
name_root (const TksGraph *graph, guint32 node)
{
  for (guint i = 0; i < graph->saved_objects.len; i++)
    if (graph->saved_objects.at[i] == node)
      return g_strdup_printf ("saved object %u", i + 1);
  return g_strdup (tks_graph_get_info (graph, node)->type == TKS_TSO ? "thread"
                                                                     : "stable pointer or name");
}

/* What the program has saved is what its author wants to see first. */
static void
list_roots (Rows *self)
{
  const TksGraph *graph = self->graph;
  g_autoptr (TksClosureSet) saved = tks_closure_set_new (self->graph);

  for (gsize i = 0; i < graph->saved_objects.len; i++)
    {
      guint32 node = graph->saved_objects.at[i];

      tks_closure_set_add (saved, node);
      if (claim_row (self))
        add_link (self, name_root (graph, node), node);
    }
  for (guint32 i = 0; i < tks_graph_count_edges (graph, TKS_ROOTS_NODE); i++)
    {
      guint32 node = tks_graph_get_target (graph, TKS_ROOTS_NODE, i);
      if (!saved->has[node] && claim_row (self))
        add_link (self, name_root (graph, node), node);
    }
}

static void
list_referrers (Rows *self, guint32 node)
{
  TksGraph *graph = self->graph;

  for (guint32 holder = 0; holder < graph->n_nodes; holder++)
    for (guint32 i = 0; i < tks_graph_count_edges (graph, holder); i++)
      if (tks_graph_get_target (graph, holder, i) == node)
        {
          if (claim_row (self))
            add_link (self,
                      holder == TKS_ROOTS_NODE ? name_root (graph, node)
                                               : tks_closure_name_edge (graph, holder, node),
                      holder);
          break;
        }
}

static void
add_text (TksReport *report, const char *key, const char *title, const char *text)
{
  tks_report_add (report, key, title, TKS_CELL_TEXT, TKS_TEXT (text));
}

static char *
dup_cost_centre (TksGraph *graph, guint32 node)
{
  TksCostStack stack = tks_image_read_cost_stack (graph->image,
                                                  tks_graph_get_cost_stack (graph, node));
  TksCostCentre centre = tks_image_read_cost_centre (graph->image, stack.cost_centre);

  if (centre.label.data == NULL || centre.module.data == NULL)
    return NULL;
  return g_strdup_printf ("%.*s.%.*s", (int) centre.module.length, centre.module.data,
                          (int) centre.label.length, centre.label.data);
}

void
tks_report_closure (TksReport *report, TksGraph *graph, guint32 node)
{
  const TksInfo *info = tks_graph_get_info (graph, node);
  const TksDominators *dominators = tks_graph_get_dominators (graph);
  gboolean is_closure = tks_graph_is_closure (graph, node);
  g_autofree char *address = node != TKS_ROOTS_NODE ? tks_format_address (graph->addresses.at[node])
                                                    : NULL;
  g_autofree char *info_address = is_closure ? tks_format_address (info->address) : NULL;
  g_autofree char *value = tks_closure_dup_value (graph, node);
  g_autofree char *cost_centre = dup_cost_centre (graph, node);

  add_text (report, "name", _ ("Name"), info->key);
  add_text (report, "address", _ ("Address"), address);
  add_text (report, "value", _ ("Value"), value);
  add_text (report, "closure_type", _ ("Closure type"), info->source.closure_type);
  tks_report_add (report, "bytes", _ ("Own size"), TKS_CELL_BYTES,
                  tks_cell_unless_zero (graph->sizes.at[node]));
  tks_report_add (report, "retained_bytes", _ ("Retained"), TKS_CELL_BYTES,
                  tks_cell_unless_zero (dominators->retained[node]));
  tks_report_add (
      report, "static", is_closure && tks_graph_is_static (graph, node) ? _ ("Static") : NULL,
      TKS_CELL_FLAG,
      TKS_AMOUNT (is_closure ? (guint64) tks_graph_is_static (graph, node) : TKS_UNKNOWN));
  add_text (report, "type", _ ("Type"), info->source.type);
  add_text (report, "binding", _ ("Binding"), info->source.binding);
  add_text (report, "module", _ ("Module"), info->has_source ? info->source.module : info->module);
  add_text (report, "location", _ ("Location"), info->source.location);
  add_text (report, "cost_centre", _ ("Cost centre"), cost_centre);
  add_text (report, "info_address", _ ("Info table"), info_address);
}

TksReport *
tks_inspection_new (TksGraph *graph, guint32 node, guint64 max_rows)
{
  TksReport *report = tks_report_new ();
  Rows fields = rows_new (graph, _ ("Field"), max_rows);
  Rows referrers = rows_new (graph, _ ("Its Field"), max_rows);

  if (node == TKS_ROOTS_NODE)
    list_roots (&fields);
  else if (tks_graph_is_closure (graph, node))
    list_fields (&fields, node);
  list_referrers (&referrers, node);

  tks_report_begin_section (report, NULL, _ ("Closure"));
  tks_report_closure (report, graph, node);
  tks_report_add (report, "field_count", _ ("Fields"), TKS_CELL_COUNT, TKS_AMOUNT (fields.n_rows));
  tks_report_add (report, "referrer_count", _ ("Referrers"), TKS_CELL_COUNT,
                  TKS_AMOUNT (referrers.n_rows));
  tks_report_begin_section (report, NULL, _ ("Fields"));
  tks_report_set_table (report, "fields", fields.table);
  tks_report_begin_section (report, NULL, _ ("Referrers"));
  tks_report_set_table (report, "referrers", referrers.table);
  return report;
}
