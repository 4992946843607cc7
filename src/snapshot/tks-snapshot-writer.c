/* ghc-debug looks a request up by its exact bytes, and asks for much that follows from the info
 * tables. Those answers are worked out here, which keeps the program's pause short. */
#include "snapshot/tks-snapshot-writer.h"

/* From ghc-debug 0.3 on. Earlier ones cannot read an entry about an SRT. */
#define MIN_VERSION_BYTES_FOR_SRTS 8

typedef struct
{
  TksGraph *graph;
  TksByteColumn bytes;
  guint64 n_entries;
  TksIdMap argument_bitmaps; /* Those that have been added. */
} Additions;

/* Begins an entry, unless the program has given it. */
static gboolean
begin_entry (Additions *self, TksRequest request)
{
  if (request.ask != TKS_ASK_BLOCK && tks_image_ask (self->graph->image, request).data != NULL)
    return FALSE;
  tks_put_request (&self->bytes, request);
  self->n_entries++;
  return TRUE;
}

static void
add_info_entries (Additions *self, const TksInfo *info)
{
  if (begin_entry (self, (TksRequest){ TKS_ASK_SOURCE, info->address }))
    tks_put_number (&self->bytes, 0, 4);
  if ((tks_type_can_have_srt (info->type) || tks_type_is_frame (info->type))
      && self->graph->image->version.n_bytes >= MIN_VERSION_BYTES_FOR_SRTS
      && begin_entry (self, (TksRequest){ TKS_ASK_SRT, info->address }))
    {
      tks_put_number (&self->bytes, info->srt != 0, 1);
      if (info->srt != 0)
        tks_put_word (&self->bytes, info->srt);
    }
}

/* The bitmap is that of the fields with @role, from @first to the next frame. */
static void
add_bitmap (Additions *self, TksRequest request, const TksClosure *closure, gsize first,
            TksRole role)
{
  g_auto (TksByteColumn) flags = { 0 };

  for (gsize i = first; i < closure->fields.len && closure->fields.at[i].kind != TKS_MEMBER_FRAME;
       i++)
    if (closure->fields.at[i].role == role)
      tks_column_append (&flags, closure->fields.at[i].kind == TKS_MEMBER_POINTER);
  if (role == TKS_ROLE_ARGUMENT)
    {
      guint64 key = request.address ^ (guint64) flags.len << 48;

      if (tks_id_map_lookup (&self->argument_bitmaps, key) != TKS_NONE)
        return;
      tks_id_map_set (&self->argument_bitmaps, key, 0);
      request.detail = (guint32) flags.len;
    }
  if (!begin_entry (self, request))
    return;
  tks_put_number (&self->bytes, flags.len, 4);
  tks_byte_column_append (&self->bytes, flags.at, flags.len);
}

static void
add_bitmaps (Additions *self, const TksClosure *closure, TksClosureType type)
{
  if (closure->is_incomplete)
    return;
  if (type == TKS_AP || type == TKS_PAP)
    add_bitmap (self, (TksRequest){ TKS_ASK_ARGUMENT_BITMAP, closure->fields.at[0].value }, closure,
                0, TKS_ROLE_ARGUMENT);
  for (gsize i = 0; i < closure->fields.len; i++)
    if (closure->fields.at[i].kind == TKS_MEMBER_FRAME)
      add_bitmap (
          self,
          (TksRequest){ TKS_ASK_FRAME_BITMAP, closure->first_frame, closure->fields.at[i].place },
          closure, i + 1, TKS_ROLE_SLOT);
}

/* ghc-debug finds a block by its first page alone. For any other it asks for the block by the
 * address of whichever closure it meets first, and on getting an empty one, for each closure. */
static void
add_if_out_of_reach (Additions *self, guint64 address, const TksClosure *closure)
{
  TksImage *image = self->graph->image;
  guint32 block = tks_image_find_block (image, address);
  guint64 page = address - address % TKS_PAGE_BYTES;

  if (block != TKS_NONE ? image->blocks.at[block].start >= page : !tks_address_is_in_heap (address))
    return;
  begin_entry (self, (TksRequest){ TKS_ASK_BLOCK, address });
  tks_put_number (&self->bytes, 0, 2);
  tks_put_word (&self->bytes, page);
  tks_put_number (&self->bytes, 0, 4);
  if (!begin_entry (self, (TksRequest){ TKS_ASK_CLOSURE, address }))
    return;
  tks_put_number (&self->bytes, closure->bytes.length, 4);
  tks_byte_column_append (&self->bytes, closure->bytes.data, closure->bytes.length);
}

static void
find_additions (Additions *self)
{
  TksGraph *graph = self->graph;
  g_auto (TksClosure) closure = { .wants_words = TRUE };

  for (gsize i = TKS_FIRST_REAL_INFO; i < graph->infos.tables.len; i++)
    add_info_entries (self, &graph->infos.tables.at[i]);
  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (tks_graph_is_closure (graph, node))
      {
        tks_graph_decode (graph, node, &closure);
        add_bitmaps (self, &closure, tks_graph_get_info (graph, node)->type);
        add_if_out_of_reach (self, graph->addresses.at[node], &closure);
      }
}

/* Writes and empties @head, and then writes @body. */
static gboolean
write_part (TksOutput *output, TksByteColumn *head, TksSlice body, GError **error)
{
  GString *buffer = tks_output_get_buffer (output);

  g_string_append_len (buffer, (const char *) head->at, (gssize) head->len);
  g_string_append_len (buffer, (const char *) body.data, (gssize) body.length);
  head->len = 0;
  return tks_output_flush (output, error);
}

/* Blocks that came one by one join the list of all, where they are found by any address. */
static gboolean
is_copied (const TksEntry *entry)
{
  return entry->value.data != NULL && entry->request.ask != TKS_ASK_ALL_BLOCKS
         && entry->request.ask != TKS_ASK_BLOCK;
}

static gboolean
write_image (const TksImage *image, guint64 n_additions, TksOutput *output, GError **error)
{
  g_auto (TksByteColumn) head = { 0 };
  guint64 n_entries = n_additions + 1;

  for (gsize i = 0; i < image->entries.len; i++)
    n_entries += is_copied (&image->entries.at[i]);
  tks_put_number (&head, 0, 4);
  tks_put_number (&head, n_entries, 8);
  for (gsize i = 0; i < image->entries.len; i++)
    {
      if (!is_copied (&image->entries.at[i]))
        continue;
      tks_put_request (&head, image->entries.at[i].request);
      if (!write_part (output, &head, image->entries.at[i].value, error))
        return FALSE;
    }

  tks_put_request (&head, (TksRequest){ TKS_ASK_ALL_BLOCKS });
  tks_put_number (&head, image->blocks.len, 8);
  for (gsize i = 0; i < image->blocks.len; i++)
    {
      const TksHeapBlock *block = &image->blocks.at[i];

      tks_put_number (&head, GUINT16_SWAP_LE_BE (block->flags), 2);
      tks_put_word (&head, block->start);
      tks_put_number (&head, block->bytes.length, 4);
      if (!write_part (output, &head, block->bytes, error))
        return FALSE;
    }
  return write_part (output, &head, (TksSlice){ 0 }, error);
}

gboolean
tks_snapshot_write (TksGraph *graph, TksOutput *output, GError **error)
{
  Additions additions = { graph };

  find_additions (&additions);
  gboolean is_written = write_image (graph->image, additions.n_entries, output, error)
                        && write_part (output, &additions.bytes, (TksSlice){ 0 }, error)
                        && tks_output_finish (output, error);
  tks_column_clear (&additions.bytes);
  tks_id_map_clear (&additions.argument_bitmaps);
  return is_written;
}
