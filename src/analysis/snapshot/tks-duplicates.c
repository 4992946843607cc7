/* Strings and byte arrays that the heap holds more than once. */
#include "analysis/snapshot/tks-listing-private.h"
#include "snapshot/tks-dominators.h"

#include <glib/gi18n.h>

/* Contents are numbered. A string's number comes from its first character and the number of the
 * rest, so strings that share a long tail are not read over and over. */
enum
{
  ENDS_IN_NIL,
  ENDS_UNEVALUATED,
  FIRST_TEXT,
};

typedef struct
{
  guint64 bytes;
  guint64 largest;
  guint32 length;
  guint32 n_copies;
  guint32 row;
} Content;

typedef struct
{
  guint32 node;
  gunichar character;
} Cell;

typedef struct
{
  TksGraph *graph;
  TKS_COLUMN (Content) contents;
  guint32 *contents_of; /* For each node, or TKS_NONE. */
  TksIdMap texts;
  TKS_COLUMN (Cell) pending;
} Search;

guint32
tks_contents_intern (TksContents *self, TksGraph *graph, guint32 node, guint32 next)
{
  g_auto (TksClosure) closure = { 0 };
  gpointer number;

  if (self->numbers == NULL)
    self->numbers = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                           (GDestroyNotify) g_bytes_unref, NULL);
  tks_graph_decode (graph, node, &closure);

  g_autoptr (GBytes) bytes = g_bytes_new_static (closure.payload.data, closure.payload.length);
  if (g_hash_table_lookup_extended (self->numbers, bytes, NULL, &number))
    return GPOINTER_TO_UINT (number);
  g_hash_table_insert (self->numbers, g_steal_pointer (&bytes), GUINT_TO_POINTER (next));
  return next;
}

void
tks_contents_clear (TksContents *self)
{
  g_clear_pointer (&self->numbers, g_hash_table_unref);
}

static guint32
prepend (Search *self, gunichar character, guint32 rest)
{
  guint64 key = (guint64) rest << 32 | character;
  guint32 text = tks_id_map_lookup (&self->texts, key);

  if (text != TKS_NONE)
    return text;
  tks_id_map_set (&self->texts, key, (guint32) self->contents.len);
  tks_column_append (&self->contents, (Content){ .length = self->contents.at[rest].length + 1 });
  return (guint32) self->contents.len - 1;
}

/* A string that loops meets one of its own pending cells, and ends there. */
static void
number_string (Search *self, guint32 node, guint8 *is_tail)
{
  Cell cell = { node };
  guint32 tail;

  while (self->contents_of[cell.node] == TKS_NONE
         && tks_closure_read_string_cell (self->graph, cell.node, &cell.character, &tail))
    {
      self->contents_of[cell.node] = ENDS_UNEVALUATED;
      tks_column_append (&self->pending, cell);
      is_tail[cell.node = tail] = TRUE;
    }
  if (self->pending.len == 0)
    return;

  guint32 text = self->contents_of[cell.node];
  if (text == TKS_NONE)
    text = tks_info_is (tks_graph_get_info (self->graph, cell.node), "Types", "[]")
               ? ENDS_IN_NIL
               : ENDS_UNEVALUATED;
  while (self->pending.len > 0)
    {
      cell = self->pending.at[--self->pending.len];
      text = self->contents_of[cell.node] = prepend (self, cell.character, text);
    }
}

static void
number_contents (Search *self)
{
  TksGraph *graph = self->graph;
  g_autofree guint8 *is_tail = g_new0 (guint8, graph->n_nodes);
  g_auto (TksContents) arrays = { 0 };

  tks_column_pad (&self->contents, FIRST_TEXT, (Content){ 0 });
  for (guint32 node = 0; node < graph->n_nodes; node++)
    number_string (self, node, is_tail);
  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (tks_graph_get_info (graph, node)->type == TKS_ARR_WORDS)
      {
        self->contents_of[node] = tks_contents_intern (&arrays, graph, node,
                                                       (guint32) self->contents.len);
        tks_column_pad (&self->contents, (gsize) self->contents_of[node] + 1, (Content){ 0 });
      }
    else if (is_tail[node])
      self->contents_of[node] = TKS_NONE;
}

/* A copy is charged what it alone retains, so shared characters and tails are no waste. */
static void
count_copies (Search *self)
{
  const guint64 *retained = tks_graph_get_dominators (self->graph)->retained;

  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    if (self->contents_of[node] != TKS_NONE)
      {
        Content *content = &self->contents.at[self->contents_of[node]];

        content->n_copies++;
        content->bytes += retained[node];
        content->largest = MAX (content->largest, retained[node]);
        content->row = TKS_NONE;
      }
}

static void
add_row (TksListing *self, guint32 node, Content *content)
{
  gboolean is_array = tks_graph_get_info (self->graph, node)->type == TKS_ARR_WORDS;
  g_auto (TksClosure) closure = { 0 };
  TksTable *table = self->table;

  tks_graph_decode (self->graph, node, &closure);
  content->row = (guint32) tks_table_count_rows (table);
  tks_table_add_row (
      table, content->row,
      (TksCell[]){
          tks_table_take_text (table, tks_closure_dup_value (self->graph, node)),
          TKS_TEXT (is_array ? "array" : "string"), TKS_TEXT (is_array ? "byte array" : "String"),
          TKS_AMOUNT (is_array ? closure.payload.length : content->length),
          TKS_AMOUNT (content->n_copies), TKS_AMOUNT (content->bytes),
          TKS_AMOUNT (content->bytes - content->largest),
          tks_table_take_text (table, tks_format_address (self->graph->addresses.at[node])) });
}

void
tks_list_duplicates (TksListing *self)
{
  const TksTableColumn columns[] = {
    { "value", _ ("Contents"), TKS_CELL_TEXT },       { "kind", NULL, TKS_CELL_TEXT },
    { NULL, _ ("Kind"), TKS_CELL_TEXT, 10 },          { "length", _ ("Length"), TKS_CELL_COUNT },
    { "count", _ ("Copies"), TKS_CELL_COUNT },        { "bytes", NULL, TKS_CELL_BYTES },
    { "wasted_bytes", _ ("Wasted"), TKS_CELL_BYTES }, { "address", NULL, TKS_CELL_TEXT },
  };
  /* The numbers of contents turn into those of rows where they are. */
  Search search = { self->graph, .contents_of = self->rows_of };
  guint64 wasted = 0;

  number_contents (&search);
  count_copies (&search);
  tks_listing_begin (self, _ ("Duplicates"), columns, G_N_ELEMENTS (columns));
  tks_table_set_order (self->table, "wasted_bytes");
  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    if (self->rows_of[node] != TKS_NONE)
      {
        Content *content = &search.contents.at[self->rows_of[node]];

        if (content->n_copies > 1 && content->row == TKS_NONE)
          {
            add_row (self, node, content);
            wasted += content->bytes - content->largest;
          }
        self->rows_of[node] = content->row;
      }
  tks_report_add (self->report, "duplicated", _ ("Held more than once"), TKS_CELL_COUNT,
                  TKS_AMOUNT (tks_table_count_rows (self->table)));
  tks_report_add (self->report, "wasted_bytes", _ ("Wasted"), TKS_CELL_BYTES, TKS_AMOUNT (wasted));

  tks_column_clear (&search.contents);
  tks_column_clear (&search.pending);
  tks_id_map_clear (&search.texts);
}
