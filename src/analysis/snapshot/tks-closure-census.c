/* The censuses. Each closure has a trait, such as its info table, and each trait is named once.
 * Traits with the same names make one row. */
#include "analysis/snapshot/tks-listing-private.h"
#include "model/tks-stacks.h"
#include "snapshot/tks-cost-centres.h"

#include <glib/gi18n.h>

#define MAX_NAMED_CHILDREN 200
#define MAX_NAMED_COST_CENTRES 200

/* The texts are interned. */
typedef struct
{
  const char *title;
  const char *key;
  const char *module;
  const char *package;
  const char *binding;
  const char *location;
  const char *type;
} Names;

typedef struct
{
  TksListing *listing;
  TksGraph *graph;
  TksStrings *strings;
  TksIdMap rows_of_traits;
  GHashTable *rows_of_names;
  TKS_COLUMN (Names) rows;
  TksStacks shapes; /* A closure's info table, and then those of its children. */
} Census;

static const char *
keep (Census *self, const char *text)
{
  return tks_strings_add (self->strings, text != NULL ? text : "", -1);
}

static const TksInfo *
child_info (const TksGraph *graph, guint32 node, guint32 nth)
{
  return tks_graph_get_info (graph, tks_graph_get_target (graph, node, nth));
}

static gboolean
is_uniform_array (const TksGraph *graph, guint32 node)
{
  guint32 n_edges = tks_graph_count_edges (graph, node);

  if (!tks_type_is_pointer_array (tks_graph_get_info (graph, node)->type) || n_edges == 0)
    return FALSE;
  for (guint32 i = 1; i < n_edges; i++)
    if (child_info (graph, node, i)->key != child_info (graph, node, 0)->key)
      return FALSE;
  return TRUE;
}

static guint64
trait_of (Census *self, guint32 node)
{
  const TksGraph *graph = self->graph;
  TksListingKind kind = self->listing->kind;

  if (kind == TKS_LISTING_COST_CENTRE || kind == TKS_LISTING_COST_CENTRE_STACK)
    return tks_graph_get_cost_stack (self->graph, node);
  if (kind != TKS_LISTING_TWO_LEVEL)
    return graph->node_infos.at[node];

  guint32 n_edges = tks_graph_count_edges (graph, node);
  guint32 shape = tks_stacks_child (&self->shapes, TKS_ROOT, graph->node_infos.at[node]);
  gboolean is_uniform = is_uniform_array (graph, node);
  for (guint32 i = 0; i < MIN (n_edges, is_uniform ? 1 : MAX_NAMED_CHILDREN); i++)
    shape = tks_stacks_child (&self->shapes, shape,
                              graph->node_infos.at[tks_graph_get_target (graph, node, i)]);
  return (guint64) n_edges << 32 | shape;
}

/* The key is as ghc-debug writes it, and the title has the short names. */
static const char *
name_shape (Census *self, guint32 node, gboolean is_key)
{
  const TksGraph *graph = self->graph;
  const TksInfo *info = tks_graph_get_info (graph, node);
  guint32 n_edges = tks_graph_count_edges (graph, node);
  gboolean is_uniform = is_uniform_array (graph, node);
  g_autoptr (GString) text = g_string_new (is_key ? info->key : info->name);

  g_string_append (text, is_key ? "[" : " [");
  const char *separator = is_key ? "," : ", ";
  for (guint32 i = 0; i < MIN (n_edges, is_uniform ? 1 : MAX_NAMED_CHILDREN); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? separator : "",
                            is_key ? child_info (graph, node, i)->key
                                   : child_info (graph, node, i)->name);
  if (is_uniform || n_edges > MAX_NAMED_CHILDREN)
    g_string_append_printf (text, "%s: %u", is_uniform ? "" : ",…", n_edges);
  return keep (self, g_string_append_c (text, ']')->str);
}

static const char *
keep_slice (Census *self, TksSlice text)
{
  return text.data != NULL
             ? tks_strings_add (self->strings, (const char *) text.data, (gssize) text.length)
             : "";
}

static Names
name_cost_stack (Census *self, guint64 address, guint max_depth)
{
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) title = g_string_new (NULL);
  Names names = { 0 };

  for (guint depth = 0; depth < max_depth && (depth == 0 || address != 0); depth++)
    {
      TksCostStack stack = tks_image_read_cost_stack (self->graph->image, address);
      TksCostCentre centre = tks_image_read_cost_centre (self->graph->image, stack.cost_centre);
      const char *label = centre.label.data != NULL ? keep_slice (self, centre.label) : "(missing)";
      const char *module = keep_slice (self, centre.module);
      g_autofree char *name = g_strconcat (module, *module != '\0' ? "." : "", label,
                                           depth > 0 ? ";" : "", NULL);

      g_string_prepend (key, name);
      g_string_append_printf (title, "%s%s", depth > 0 ? " ‹ " : "", label);
      if (depth == 0)
        names = (Names){ .module = module, .location = keep_slice (self, centre.location) };
      address = stack.parent;
    }
  names.title = keep (self, title->str);
  names.key = keep (self, key->str);
  return names;
}

static Names
name_closure (Census *self, guint32 node)
{
  const TksInfo *info = tks_graph_get_info (self->graph, node);
  const TksInfoTable *source = &info->source;

  switch (self->listing->kind)
    {
    case TKS_LISTING_CLOSURE_TYPE:
      return (Names){ source->closure_type, source->closure_type };
    case TKS_LISTING_SOURCE:
    case TKS_LISTING_THUNKS:
      return (Names){ tks_info_get_kind (info),
                      info->key,
                      info->has_source ? source->module : info->module,
                      NULL,
                      source->binding,
                      source->location,
                      source->type };
    case TKS_LISTING_TWO_LEVEL:
      return (Names){ name_shape (self, node, FALSE), name_shape (self, node, TRUE), info->module };
    case TKS_LISTING_COST_CENTRE:
    case TKS_LISTING_COST_CENTRE_STACK:
      return name_cost_stack (
          self, tks_graph_get_cost_stack (self->graph, node),
          self->listing->kind == TKS_LISTING_COST_CENTRE_STACK ? MAX_NAMED_COST_CENTRES : 1);
    default:
      return (Names){ tks_info_get_kind (info), info->key, info->module, info->package };
    }
}

static guint32
find_row (Census *self, guint32 node)
{
  Names names = name_closure (self, node);
  gpointer row;

  names = (Names){ keep (self, names.title),   keep (self, names.key),
                   keep (self, names.module),  keep (self, names.package),
                   keep (self, names.binding), keep (self, names.location),
                   keep (self, names.type) };

  g_autoptr (GBytes) identity = g_bytes_new (&names, sizeof names);
  if (g_hash_table_lookup_extended (self->rows_of_names, identity, NULL, &row))
    return GPOINTER_TO_UINT (row);
  g_hash_table_insert (self->rows_of_names, g_steal_pointer (&identity),
                       GUINT_TO_POINTER (self->rows.len));
  tks_column_append (&self->rows, names);
  return (guint32) self->rows.len - 1;
}

static void
assign_rows (Census *self)
{
  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    {
      if (!tks_graph_is_closure (self->graph, node)
          || (self->listing->kind == TKS_LISTING_THUNKS
              && !tks_type_is_thunk (tks_graph_get_info (self->graph, node)->type)))
        continue;

      guint64 trait = trait_of (self, node);
      guint32 row = tks_id_map_lookup (&self->rows_of_traits, trait);
      if (row == TKS_NONE)
        {
          row = find_row (self, node);
          tks_id_map_set (&self->rows_of_traits, trait, row);
        }
      self->listing->rows_of[node] = row;
    }
}

static void
begin_table (TksListing *listing, gboolean with_retained)
{
  TksListingKind kind = listing->kind;
  gboolean is_by_source = kind == TKS_LISTING_SOURCE || kind == TKS_LISTING_THUNKS;
  gboolean is_by_cost = kind == TKS_LISTING_COST_CENTRE || kind == TKS_LISTING_COST_CENTRE_STACK;
  const TksTableColumn columns[] = {
    { NULL, _ ("Name"), TKS_CELL_TEXT },
    { "name", NULL, TKS_CELL_TEXT },
    { "binding", is_by_source ? _ ("Binding") : NULL, TKS_CELL_TEXT },
    { "count", _ ("Count"), TKS_CELL_COUNT },
    { "bytes", _ ("Own Size"), TKS_CELL_BYTES },
    /* xgettext:no-c-format */
    { "share", _ ("Own %"), TKS_CELL_SHARE },
    { "retained_bytes", with_retained ? _ ("Retained") : NULL, TKS_CELL_BYTES },
    { "largest_bytes", NULL, TKS_CELL_BYTES },
    { "module", kind != TKS_LISTING_CLOSURE_TYPE && !is_by_source ? _ ("Module") : NULL,
      TKS_CELL_TEXT },
    { "package", NULL, TKS_CELL_TEXT },
    { "location", is_by_source || is_by_cost ? _ ("Location") : NULL, TKS_CELL_TEXT },
    { "type", NULL, TKS_CELL_TEXT },
  };

  tks_listing_begin (listing, kind == TKS_LISTING_THUNKS ? _ ("Thunks") : _ ("Census"), columns,
                     G_N_ELEMENTS (columns));
  tks_table_set_order (listing->table, "bytes");
  tks_report_graph (listing->report, listing->graph);
}

void
tks_list_census (TksListing *listing, gboolean with_retained)
{
  Census self = { listing, listing->graph, tks_strings_new (),
                  .rows_of_names = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                                          (GDestroyNotify) g_bytes_unref, NULL) };

  tks_stacks_init (&self.shapes, TKS_NONE);
  assign_rows (&self);
  begin_table (listing, with_retained);
  listing->table->attachment = g_bytes_new_with_free_func (
      NULL, 0, (GDestroyNotify) tks_strings_free, self.strings);

  g_autofree TksRowTotals *totals = tks_listing_add_up (listing, self.rows.len, with_retained);
  guint64 n_closures = 0;
  guint64 n_bytes = 0;
  for (guint32 row = 0; row < self.rows.len; row++)
    {
      const Names *names = &self.rows.at[row];
      const TksRowTotals *total = &totals[row];

      n_closures += total->count;
      n_bytes += total->bytes;
      tks_table_add_row (listing->table, row,
                         (TksCell[]){ TKS_TEXT (names->title), TKS_TEXT (names->key),
                                      TKS_TEXT (names->binding), TKS_AMOUNT (total->count),
                                      TKS_AMOUNT (total->bytes),
                                      TKS_REAL (tks_share_of (total->bytes, self.graph->n_bytes)),
                                      TKS_AMOUNT (total->retained), TKS_AMOUNT (total->largest),
                                      TKS_TEXT (names->module), TKS_TEXT (names->package),
                                      TKS_TEXT (names->location), TKS_TEXT (names->type) });
    }
  if (listing->kind == TKS_LISTING_THUNKS)
    {
      tks_report_add (listing->report, "thunks", _ ("Thunks"), TKS_CELL_COUNT,
                      TKS_AMOUNT (n_closures));
      tks_report_add (listing->report, "thunk_bytes", _ ("Their own size"), TKS_CELL_BYTES,
                      TKS_AMOUNT (n_bytes));
    }

  tks_stacks_clear (&self.shapes);
  tks_column_clear (&self.rows);
  tks_id_map_clear (&self.rows_of_traits);
  g_hash_table_unref (self.rows_of_names);
}
