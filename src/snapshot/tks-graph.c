#include "snapshot/tks-graph.h"

#define NODES_BETWEEN_CANCEL_CHECKS 4096
#define N_RECENT_PLACES 256

/* The collector removes indirections, so a real chain of them is short. A damaged one may loop. */
#define MAX_INDIRECTIONS 16

G_DEFINE_FINAL_TYPE (TksGraph, tks_graph, G_TYPE_OBJECT)

/* A block, and where its slots are. */
typedef struct
{
  guint64 start;
  guint64 length;
  const guint8 *data;
  gsize first_slot;
} Place;

typedef struct
{
  TksGraph *graph;
  TksIndexColumn slots;        /* For each word of each block, the node that is there, or 0. */
  TksAmountColumn first_slots; /* For each block. */
  TksIdMap loose_nodes;        /* Those in no block. */
  gboolean has_loose_heap_nodes;

  /* The collector copies breadth first too, so the walk works in a few blocks at a time. */
  Place recent[N_RECENT_PLACES];
} Walk;

/* A running program adds blocks as the walk goes. */
static void
make_slots (Walk *self)
{
  const TksImage *image = self->graph->image;
  gsize n_slots = self->slots.len;

  while (self->first_slots.len < image->blocks.len)
    {
      gsize length = image->blocks.at[self->first_slots.len].bytes.length;

      tks_column_append (&self->first_slots, n_slots);
      n_slots += (length + TKS_WORD - 1) / TKS_WORD;
    }
  if (self->slots.at == NULL)
    self->slots = (TksIndexColumn){ tks_new_large (guint32, n_slots), n_slots, n_slots };
  tks_column_pad (&self->slots, n_slots, 0);
}

static const Place *
look_up_place (Walk *self, guint64 address, Place *place)
{
  guint32 index = tks_image_find_block (self->graph->image, address);

  if (index == TKS_NONE)
    return NULL;
  if (index >= self->first_slots.len)
    make_slots (self);

  const TksHeapBlock *block = &self->graph->image->blocks.at[index];
  *place = (Place){ block->start, block->bytes.length, block->bytes.data,
                    self->first_slots.at[index] };
  return place;
}

/* Returns NULL for an address that is in no block. */
static inline const Place *
find_place (Walk *self, guint64 address)
{
  Place *place = &self->recent[address / TKS_PAGE_BYTES % N_RECENT_PLACES];
  return G_LIKELY (address - place->start < place->length) ? place
                                                           : look_up_place (self, address, place);
}

static inline TksSlice
read_closure (Walk *self, guint64 address)
{
  const Place *place = find_place (self, address);

  return place != NULL ? (TksSlice){ place->data + (address - place->start),
                                     place->length - (address - place->start) }
                       : tks_image_read_closure (self->graph->image, address);
}

/* A new node joins the end of the queue, which the addresses are. */
static inline guint32
enqueue (Walk *self, guint64 address)
{
  tks_column_append (&self->graph->addresses, address);
  return (guint32) self->graph->addresses.len - 1;
}

static guint32
add_loose_node (Walk *self, guint64 address)
{
  guint32 node = enqueue (self, address);

  tks_id_map_set (&self->loose_nodes, address, node);
  self->has_loose_heap_nodes |= tks_address_is_in_heap (address);
  return node;
}

static inline guint32
find_node (Walk *self, guint64 address)
{
  /* Much of a heap points at a few static closures, such as the end of every list. */
  guint32 loose = self->has_loose_heap_nodes || !tks_address_is_in_heap (address)
                      ? tks_id_map_lookup (&self->loose_nodes, address)
                      : TKS_NONE;
  if (loose != TKS_NONE)
    return loose;

  const Place *place = find_place (self, address);
  if (place == NULL)
    return add_loose_node (self, address);

  guint32 *slot = &self->slots.at[place->first_slot + (address - place->start) / TKS_WORD];
  if (*slot == 0)
    {
      *slot = enqueue (self, address);
      __builtin_prefetch (place->data + (address - place->start));
    }
  return *slot;
}

static inline void
end_node (TksGraph *graph, guint32 info, guint32 size)
{
  tks_column_append (&graph->node_infos, info);
  tks_column_append (&graph->sizes, size);
  tks_column_append (&graph->first_edges, (guint32) graph->edges.len);
}

static void
add_roots (Walk *self)
{
  static const TksAsk lists[] = { TKS_ASK_ROOTS, TKS_ASK_SAVED_OBJECTS };
  TksGraph *graph = self->graph;
  g_auto (TksIdMap) listed = { 0 };

  tks_column_append (&graph->addresses, 0);
  tks_column_append (&graph->first_edges, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      TksCursor cursor = tks_slice_open (tks_image_ask (graph->image, (TksRequest){ lists[i] }));

      for (guint64 n_left = tks_cursor_read (&cursor, 8); n_left > 0 && !cursor.overrun; n_left--)
        {
          guint64 address = tks_untag (tks_cursor_read_word (&cursor));
          if (address == 0)
            continue;

          guint32 node = find_node (self, address);
          if (tks_id_map_lookup (&listed, node) == TKS_NONE)
            tks_column_append (&graph->edges, node);
          tks_id_map_set (&listed, node, node);
          if (lists[i] == TKS_ASK_SAVED_OBJECTS)
            tks_column_append (&graph->saved_objects, node);
        }
    }
  end_node (graph, TKS_INFO_ROOTS, 0);
}

/* Real closures do not overlap, so together they are no larger than the image. Holding a damaged
 * heap to that keeps its edges in proportion to the file, and their number within 31 bits. */
static guint64
room_left (const TksGraph *graph)
{
  guint64 n_edges_left = TKS_WEAK_EDGE - 1 - MIN (graph->edges.len, TKS_WEAK_EDGE - 1);
  return MIN (graph->image->n_bytes - graph->n_bytes, n_edges_left * TKS_WORD);
}

static void
add_closure (Walk *self, const TksClosure *closure)
{
  TksGraph *graph = self->graph;

  for (gsize i = 0; i < closure->fields.len; i++)
    {
      const TksMember *field = &closure->fields.at[i];
      if (field->value != 0)
        tks_column_append (&graph->edges,
                           find_node (self, field->value)
                               | (field->kind == TKS_MEMBER_WEAK ? TKS_WEAK_EDGE : 0));
    }
  end_node (graph, closure->info, closure->size);
  graph->n_closures += closure->info >= TKS_FIRST_REAL_INFO;
  graph->n_bytes += closure->size;
  graph->n_missing += closure->info == TKS_INFO_MISSING;
  graph->n_malformed += closure->info == TKS_INFO_MALFORMED;
  graph->n_incomplete += closure->is_incomplete;
}

/* Returns FALSE if a closure was looked for before its block had been fetched. */
static gboolean
walk (TksGraph *graph, GCancellable *cancellable)
{
  gsize n_blocks = graph->image->blocks.len;
  g_auto (TksClosure) closure = { 0 };
  Walk self = { graph };

  graph->addresses.len = graph->node_infos.len = graph->sizes.len = graph->first_edges.len = 0;
  graph->edges.len = graph->saved_objects.len = 0;
  graph->n_closures = graph->n_bytes = graph->n_missing = graph->n_malformed = graph->n_incomplete =
      0;

  add_roots (&self);
  for (graph->n_nodes = 1; graph->n_nodes < graph->addresses.len; graph->n_nodes++)
    {
      if (graph->n_nodes % NODES_BETWEEN_CANCEL_CHECKS == 0
          && g_cancellable_is_cancelled (cancellable))
        break;

      guint64 address = graph->addresses.at[graph->n_nodes];
      TksSlice bytes = read_closure (&self, address);
      bytes.length = MIN (bytes.length, room_left (graph));
      tks_closure_decode (&closure, &graph->infos, address, bytes);
      add_closure (&self, &closure);
    }

  tks_column_clear (&self.slots);
  tks_column_clear (&self.first_slots);
  tks_id_map_clear (&self.loose_nodes);
  return !self.has_loose_heap_nodes || graph->image->blocks.len == n_blocks;
}

/* Few heaps have more than a closure and a pointer for every two words. Room that stays unused
 * costs address space alone. */
#define reserve_large(column, n_items)   \
  (tks_column_reserve (column, n_items), \
   tks_prefer_huge_pages ((column)->at, (n_items) * sizeof *(column)->at))

TksGraph *
tks_graph_new (TksImage *image, GCancellable *cancellable)
{
  TksGraph *self = g_object_new (TKS_TYPE_GRAPH, NULL);
  gsize n_expected = image->n_bytes / (2 * TKS_WORD);

  reserve_large (&self->addresses, n_expected);
  reserve_large (&self->node_infos, n_expected);
  reserve_large (&self->sizes, n_expected);
  reserve_large (&self->first_edges, n_expected);
  reserve_large (&self->edges, n_expected);
  self->image = image;
  tks_infos_init (&self->infos, image);
  while (!walk (self, cancellable) && !g_cancellable_is_cancelled (cancellable))
    continue;
  return self;
}

guint32
tks_graph_find (const TksGraph *self, guint64 address)
{
  for (guint32 node = TKS_ROOTS_NODE + 1; node < self->n_nodes; node++)
    if (self->addresses.at[node] == tks_untag (address))
      return node;
  return TKS_NONE;
}

void
tks_graph_decode (TksGraph *self, guint32 node, TksClosure *closure)
{
  TksSlice bytes = tks_image_read_closure (self->image, self->addresses.at[node]);

  bytes.length = self->sizes.at[node];
  tks_closure_decode (closure, &self->infos, self->addresses.at[node], bytes);
}

gboolean
tks_graph_is_static (TksGraph *self, guint32 node)
{
  guint64 address = self->addresses.at[node];
  return !tks_address_is_in_heap (address)
         && tks_image_find_block (self->image, address) == TKS_NONE;
}

/* A black hole that points at a thread or its queue is still being evaluated. */
gboolean
tks_graph_is_indirection (const TksGraph *self, guint32 node)
{
  TksClosureType type = tks_graph_get_info (self, node)->type;

  if ((type != TKS_IND && type != TKS_IND_STATIC && type != TKS_BLACKHOLE)
      || tks_graph_count_edges (self, node) == 0)
    return FALSE;

  TksClosureType target = tks_graph_get_info (self, tks_graph_get_target (self, node, 0))->type;
  return type != TKS_BLACKHOLE || (target != TKS_TSO && target != TKS_BLOCKING_QUEUE);
}

guint32
tks_graph_skip_indirections (const TksGraph *self, guint32 node)
{
  for (guint i = 0; i < MAX_INDIRECTIONS && tks_graph_is_indirection (self, node); i++)
    node = tks_graph_get_target (self, node, 0);
  return node;
}

static void
tks_graph_finalize (GObject *object)
{
  TksGraph *self = TKS_GRAPH (object);

  tks_column_clear (&self->addresses);
  tks_column_clear (&self->node_infos);
  tks_column_clear (&self->sizes);
  tks_column_clear (&self->first_edges);
  tks_column_clear (&self->edges);
  tks_column_clear (&self->saved_objects);
  tks_infos_clear (&self->infos);
  g_clear_pointer (&self->image, tks_image_free);

  G_OBJECT_CLASS (tks_graph_parent_class)->finalize (object);
}

static void
tks_graph_class_init (TksGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_graph_finalize;
}

static void
tks_graph_init (TksGraph *self)
{
}
