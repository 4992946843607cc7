#include "snapshot/tks-cost-centres.h"

typedef struct
{
  TksIdMap seen;
  TKS_COLUMN (TksRequest) pending;
} Visit;

guint64
tks_graph_get_cost_stack (TksGraph *graph, guint32 node)
{
  if (!graph->image->is_profiled || !tks_graph_is_closure (graph, node))
    return 0;
  return tks_read_word (tks_image_read_closure (graph->image, graph->addresses.at[node]).data
                        + TKS_WORD);
}

/* Records that are made while the program runs lie in the heap's blocks. */
static TksCursor
open_record (TksImage *image, TksAsk ask, guint64 address)
{
  TksSlice bytes = address != 0 ? tks_image_read_heap (image, address) : (TksSlice){ 0 };

  if (bytes.data == NULL && address != 0)
    bytes = tks_image_ask (image, (TksRequest){ ask, address });
  return tks_slice_open (bytes);
}

TksCostStack
tks_image_read_cost_stack (TksImage *image, guint64 address)
{
  TksCursor cursor = open_record (image, TKS_ASK_COST_STACK, address);
  const guint8 *words = tks_cursor_take (&cursor, TKS_COST_STACK_BYTES);

  if (words == NULL)
    return (TksCostStack){ 0 };
  return (TksCostStack){ tks_read_word (words + TKS_WORD), tks_read_word (words + 2 * TKS_WORD),
                         tks_read_word (words + 3 * TKS_WORD),
                         tks_read_word (words + 4 * TKS_WORD) };
}

TksCostCentre
tks_image_read_cost_centre (TksImage *image, guint64 address)
{
  TksCostCentre centre = { 0 };

  if (address == 0)
    return centre;

  TksCursor cursor = tks_slice_open (
      tks_image_ask (image, (TksRequest){ TKS_ASK_COST_CENTRE, address }));
  tks_cursor_take (&cursor, TKS_WORD);
  centre.label = tks_cursor_read_blob (&cursor);
  centre.module = tks_cursor_read_blob (&cursor);
  centre.location = tks_cursor_read_blob (&cursor);
  return centre;
}

static void
meet (Visit *self, TksAsk ask, guint64 address)
{
  if (address == 0 || tks_id_map_lookup (&self->seen, address) != TKS_NONE)
    return;
  tks_id_map_set (&self->seen, address, 0);
  tks_column_append (&self->pending, (TksRequest){ ask, address });
}

static void
visit_record (Visit *self, TksImage *image, TksRequest record)
{
  if (record.ask == TKS_ASK_COST_STACK)
    {
      TksCostStack stack = tks_image_read_cost_stack (image, record.address);

      meet (self, TKS_ASK_COST_CENTRE, stack.cost_centre);
      meet (self, TKS_ASK_COST_STACK, stack.parent);
      meet (self, TKS_ASK_INDEX_NODE, stack.first_index_node);
      meet (self, TKS_ASK_COST_STACK, stack.root);
    }
  else if (record.ask == TKS_ASK_INDEX_NODE)
    {
      TksCursor cursor = open_record (image, record.ask, record.address);

      meet (self, TKS_ASK_COST_CENTRE, tks_cursor_read_word (&cursor));
      meet (self, TKS_ASK_COST_STACK, tks_cursor_read_word (&cursor));
      meet (self, TKS_ASK_INDEX_NODE, tks_cursor_read_word (&cursor));
    }
  else
    tks_image_ask (image, record);
}

void
tks_graph_visit_cost_centres (TksGraph *graph)
{
  TksCursor root = tks_slice_open (
      tks_image_ask (graph->image, (TksRequest){ TKS_ASK_ROOT_COST_STACK }));
  Visit self = { 0 };

  meet (&self, TKS_ASK_COST_STACK, tks_cursor_read_word (&root));
  for (guint32 node = 0; node < graph->n_nodes; node++)
    meet (&self, TKS_ASK_COST_STACK, tks_graph_get_cost_stack (graph, node));
  while (self.pending.len > 0)
    visit_record (&self, graph->image, self.pending.at[--self.pending.len]);
  tks_column_clear (&self.pending);
  tks_id_map_clear (&self.seen);
}
