#include "snapshot/tks-image.h"

#define PROFILED_INFO_BYTES 32

TksImage *
tks_image_new (void)
{
  TksImage *self = g_new0 (TksImage, 1);

  self->buffers = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
tks_image_free (TksImage *self)
{
  g_ptr_array_unref (self->buffers);
  tks_column_clear (&self->entries);
  for (gsize i = 0; i < TKS_N_ASKS; i++)
    tks_id_map_clear (&self->indices[i]);
  tks_column_clear (&self->blocks);
  tks_id_map_clear (&self->pages);
  tks_id_map_clear (&self->frame_bitmaps);
  g_free (self);
}

/* A frame goes by its own address. No address uses the top 16 bits. */
static guint64
key_of (TksRequest request)
{
  return request.ask == TKS_ASK_FRAME_BITMAP ? request.address + request.detail
                                             : request.address ^ (guint64) request.detail << 48;
}

static guint64
end_of (const TksHeapBlock *block)
{
  return block->start + block->bytes.length;
}

/* Of the blocks that hold a page, the one that reaches furthest serves it. */
static void
add_block (TksImage *self, TksHeapBlock block)
{
  gboolean is_used = FALSE;

  if (end_of (&block) <= block.start)
    return;
  for (guint64 page = block.start / TKS_PAGE_BYTES; page <= (end_of (&block) - 1) / TKS_PAGE_BYTES;
       page++)
    {
      guint32 rival = tks_id_map_lookup (&self->pages, page);
      if (rival != TKS_NONE && end_of (&self->blocks.at[rival]) >= end_of (&block))
        continue;
      tks_id_map_set (&self->pages, page, (guint32) self->blocks.len);
      is_used = TRUE;
    }
  if (is_used)
    tks_column_append (&self->blocks, block);
}

static void
read_version (TksImage *self, TksCursor *cursor)
{
  self->version.n_bytes = tks_cursor_remaining (cursor);
  self->version.major = (guint) tks_cursor_read (cursor, 4);
  self->version.patch = (guint) tks_cursor_read (cursor, 4);
  self->version.profiling_mode = (guint) tks_cursor_read (cursor, 1);
  self->is_profiled |= self->version.profiling_mode != 0;
}

void
tks_image_add (TksImage *self, const TksEntry *entry)
{
  TksAsk ask = entry->request.ask;
  TksCursor cursor = tks_slice_open (entry->value);

  tks_id_map_set (&self->indices[ask], key_of (entry->request), (guint32) self->entries.len);
  tks_column_append (&self->entries, *entry);
  self->n_bytes += entry->value.length;

  if (ask == TKS_ASK_VERSION)
    read_version (self, &cursor);
  else if (ask == TKS_ASK_INFO_TABLE)
    self->is_profiled |= tks_cursor_read_blob (&cursor).length == PROFILED_INFO_BYTES;
  else if (ask == TKS_ASK_BLOCK || ask == TKS_ASK_ALL_BLOCKS)
    for (guint64 n_left = ask == TKS_ASK_BLOCK ? 1 : tks_cursor_read (&cursor, 8);
         n_left > 0 && !cursor.overrun; n_left--)
      add_block (self, tks_cursor_read_block (&cursor));
}

void
tks_image_index_frames (TksImage *self)
{
  for (guint32 i = 0; i < self->entries.len; i++)
    {
      TksRequest request = self->entries.at[i].request;
      TksSlice frame = request.ask == TKS_ASK_FRAME_BITMAP
                           ? tks_image_read_heap (self, key_of (request))
                           : (TksSlice){ 0 };

      if (frame.length >= TKS_WORD)
        tks_id_map_set (&self->frame_bitmaps, tks_read_word (frame.data), i);
    }
}

TksSlice
tks_image_ask (TksImage *self, TksRequest request)
{
  guint32 entry = tks_id_map_lookup (&self->indices[request.ask], key_of (request));

  if (entry == TKS_NONE && self->fetch != NULL)
    {
      self->fetch (self->fetch_data, self, request);
      entry = tks_id_map_lookup (&self->indices[request.ask], key_of (request));
    }
  return entry != TKS_NONE ? self->entries.at[entry].value : (TksSlice){ 0 };
}

TksSlice
tks_image_ask_blob (TksImage *self, TksRequest request)
{
  TksCursor cursor = tks_slice_open (tks_image_ask (self, request));
  return tks_cursor_read_blob (&cursor);
}

static guint32
find_known_block (const TksImage *self, guint64 address)
{
  guint32 block = tks_id_map_lookup (&self->pages, address / TKS_PAGE_BYTES);

  return block != TKS_NONE
                 && address - self->blocks.at[block].start < self->blocks.at[block].bytes.length
             ? block
             : TKS_NONE;
}

guint32
tks_image_find_block (TksImage *self, guint64 address)
{
  guint32 block = find_known_block (self, address);

  if (block != TKS_NONE || self->fetch == NULL || !tks_address_is_in_heap (address))
    return block;
  tks_image_ask (self, (TksRequest){ TKS_ASK_BLOCK, address });
  return find_known_block (self, address);
}

TksSlice
tks_image_read_heap (TksImage *self, guint64 address)
{
  guint32 index = tks_image_find_block (self, address);

  if (index == TKS_NONE)
    return (TksSlice){ 0 };

  const TksHeapBlock *block = &self->blocks.at[index];
  return (TksSlice){ block->bytes.data + (address - block->start), end_of (block) - address };
}

TksSlice
tks_image_read_closure (TksImage *self, guint64 address)
{
  TksSlice bytes = tks_image_read_heap (self, address);

  return bytes.data != NULL ? bytes
                            : tks_image_ask_blob (self, (TksRequest){ TKS_ASK_CLOSURE, address });
}
