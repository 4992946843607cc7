#include "snapshot/tks-entry.h"

#define N_SOURCE_TEXTS 6

/* What follows a request's id, in this order. */
typedef struct
{
  gboolean is_stored;
  guint8 count_bytes; /* Of a number of addresses, which is always 1 here. */
  guint8 address_bytes;
  guint8 detail_bytes;
} Shape;

static const Shape shapes[TKS_N_ASKS] = {
  [TKS_ASK_VERSION] = { TRUE },
  [TKS_ASK_PAUSE] = { FALSE, 0, 0, 1 },
  [TKS_ASK_ROOTS] = { TRUE },
  [TKS_ASK_CLOSURE] = { TRUE, 2, 8 },
  [TKS_ASK_INFO_TABLE] = { TRUE, 2, 8 },
  [TKS_ASK_FRAME_BITMAP] = { TRUE, 0, 8, 4 },
  [TKS_ASK_SAVED_OBJECTS] = { TRUE },
  [TKS_ASK_CONSTRUCTOR] = { TRUE, 0, 8 },
  [TKS_ASK_SOURCE] = { TRUE, 0, 8 },
  [TKS_ASK_ALL_BLOCKS] = { TRUE },
  [TKS_ASK_BLOCK] = { TRUE, 0, 8 },
  [TKS_ASK_ARGUMENT_BITMAP] = { TRUE, 0, 8, 2 },
  [TKS_ASK_SRT] = { TRUE, 2, 8 },
  [TKS_ASK_COST_STACK] = { TRUE, 0, 8 },
  [TKS_ASK_COST_CENTRE] = { TRUE, 0, 8 },
  [TKS_ASK_INDEX_NODE] = { TRUE, 0, 8 },
  [TKS_ASK_ROOT_COST_STACK] = { TRUE },
};

static gsize
length_of (const Shape *shape)
{
  return sizeof (guint32) + shape->count_bytes + shape->address_bytes + shape->detail_bytes;
}

guint64
tks_cursor_read_word (TksCursor *self)
{
  const guint8 *word = tks_cursor_take (self, TKS_WORD);
  return word != NULL ? tks_read_word (word) : 0;
}

TksSlice
tks_cursor_read_blob (TksCursor *self)
{
  gsize length = tks_cursor_read (self, 4);
  const guint8 *data = tks_cursor_take (self, length);

  return (TksSlice){ data, data != NULL ? length : 0 };
}

TksHeapBlock
tks_cursor_read_block (TksCursor *self)
{
  guint16 swapped_flags = (guint16) tks_cursor_read (self, 2);
  TksHeapBlock block = { .flags = GUINT16_SWAP_LE_BE (swapped_flags) };

  block.start = tks_cursor_read_word (self);
  block.bytes = tks_cursor_read_blob (self);
  return block;
}

/* Each character stands for one byte of the real text, so it takes one or two bytes itself. */
void
tks_cursor_read_name (TksCursor *self, GString *text)
{
  for (guint64 n_left = tks_cursor_read (self, 8); n_left > 0 && !self->overrun; n_left--)
    {
      guint64 byte = tks_cursor_read (self, 1);

      if (byte >= 0xc0)
        byte = byte << 6 | (tks_cursor_read (self, 1) & 0x3f);
      if (text != NULL)
        g_string_append_c (text, (char) byte);
    }
}

gboolean
tks_request_parse (TksCursor *cursor, TksRequest *request)
{
  guint64 length = tks_cursor_read (cursor, 4);
  guint64 id = tks_cursor_read (cursor, 4);

  *request = (TksRequest){ 0 };
  if (cursor->overrun || id >= TKS_N_ASKS || !shapes[id].is_stored
      || length != length_of (&shapes[id]))
    return FALSE;
  if (shapes[id].count_bytes > 0 && tks_cursor_read (cursor, shapes[id].count_bytes) != 1)
    return FALSE;
  request->ask = (TksAsk) id;
  request->address = shapes[id].address_bytes > 0 ? tks_cursor_read_word (cursor) : 0;
  request->detail = (guint32) tks_cursor_read (cursor, shapes[id].detail_bytes);
  return !cursor->overrun;
}

/* The value does not say which of its three forms it has. Where a tenth byte is the next entry's,
 * it is 0. */
static void
skip_version (TksCursor *cursor)
{
  if (tks_cursor_read (cursor, 4) != 0)
    tks_cursor_take (cursor, tks_cursor_remaining (cursor) >= 6 && cursor->at[5] == 1 ? 6 : 4);
}

static void
skip_blobs (TksCursor *cursor, guint n_blobs)
{
  for (guint i = 0; i < n_blobs; i++)
    tks_cursor_read_blob (cursor);
}

static gboolean
skip_value (TksCursor *cursor, TksAsk ask)
{
  guint64 count;

  switch (ask)
    {
    case TKS_ASK_VERSION:
      skip_version (cursor);
      return TRUE;
    case TKS_ASK_ROOTS:
    case TKS_ASK_SAVED_OBJECTS:
      count = tks_cursor_read (cursor, 8);
      tks_cursor_take (cursor, MIN (count, G_MAXSIZE / TKS_WORD) * TKS_WORD);
      return TRUE;
    case TKS_ASK_CONSTRUCTOR:
      for (guint part = 0; part < 3; part++)
        tks_cursor_read_name (cursor, NULL);
      return TRUE;
    case TKS_ASK_SOURCE:
      count = tks_cursor_read (cursor, 4);
      skip_blobs (cursor, count == N_SOURCE_TEXTS ? N_SOURCE_TEXTS : 0);
      return count == 0 || count == N_SOURCE_TEXTS;
    case TKS_ASK_ALL_BLOCKS:
      for (count = tks_cursor_read (cursor, 8); count > 0 && !cursor->overrun; count--)
        tks_cursor_read_block (cursor);
      return TRUE;
    case TKS_ASK_BLOCK:
      tks_cursor_read_block (cursor);
      return TRUE;
    case TKS_ASK_SRT:
      count = tks_cursor_read (cursor, 1);
      tks_cursor_take (cursor, count == 1 ? TKS_WORD : 0);
      return count <= 1;
    case TKS_ASK_COST_STACK:
      tks_cursor_take (cursor, TKS_COST_STACK_BYTES);
      return TRUE;
    case TKS_ASK_COST_CENTRE:
      tks_cursor_take (cursor, TKS_WORD);
      skip_blobs (cursor, 3);
      tks_cursor_take (cursor, 4 * TKS_WORD);
      return TRUE;
    case TKS_ASK_INDEX_NODE:
      tks_cursor_take (cursor, TKS_INDEX_NODE_BYTES);
      return TRUE;
    case TKS_ASK_ROOT_COST_STACK:
      tks_cursor_take (cursor, TKS_WORD);
      return TRUE;
    default:
      skip_blobs (cursor, 1);
      return TRUE;
    }
}

gboolean
tks_entry_parse (TksCursor *cursor, TksEntry *entry)
{
  entry->value = (TksSlice){ 0 };
  if (!tks_request_parse (cursor, &entry->request))
    return FALSE;

  const guint8 *start = cursor->at;
  gboolean is_sound = skip_value (cursor, entry->request.ask);
  entry->value = (TksSlice){ start,
                             (gsize) ((cursor->overrun ? cursor->end : cursor->at) - start) };
  return is_sound && !cursor->overrun;
}

void
tks_put_number (TksByteColumn *bytes, guint64 number, gsize n_bytes)
{
  guint64 swapped = GUINT64_TO_BE (number);
  tks_byte_column_append (bytes, (const guint8 *) &swapped + sizeof swapped - n_bytes, n_bytes);
}

void
tks_put_word (TksByteColumn *bytes, guint64 word)
{
  tks_put_number (bytes, GUINT64_SWAP_LE_BE (word), TKS_WORD);
}

void
tks_put_request (TksByteColumn *bytes, TksRequest request)
{
  const Shape *shape = &shapes[request.ask];

  tks_put_number (bytes, length_of (shape), 4);
  tks_put_number (bytes, request.ask, 4);
  tks_put_number (bytes, 1, shape->count_bytes);
  if (shape->address_bytes > 0)
    tks_put_word (bytes, request.address);
  tks_put_number (bytes, request.detail, shape->detail_bytes);
}
