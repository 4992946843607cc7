/* ghc-debug's requests, and their answers as a snapshot file holds them. Lengths and counts are
 * big-endian; addresses and copied memory are little-endian. */
#pragma once

#include "base/tks-column.h"
#include "base/tks-cursor.h"

#define TKS_WORD ((gsize) 8)
#define TKS_SNAPSHOT_HEADER_BYTES ((gsize) 12)

typedef enum
{
  TKS_ASK_VERSION = 1,
  TKS_ASK_PAUSE = 2,
  TKS_ASK_RESUME = 3,
  TKS_ASK_ROOTS = 4,
  TKS_ASK_CLOSURE = 5,
  TKS_ASK_INFO_TABLE = 6,
  TKS_ASK_FRAME_BITMAP = 7,
  TKS_ASK_SAVED_OBJECTS = 9,
  TKS_ASK_CONSTRUCTOR = 11,
  TKS_ASK_SOURCE = 12,
  TKS_ASK_ALL_BLOCKS = 14,
  TKS_ASK_BLOCK = 15,
  TKS_ASK_ARGUMENT_BITMAP = 16,
  TKS_ASK_SRT = 17,
  TKS_ASK_COST_STACK = 18,
  TKS_ASK_COST_CENTRE = 19,
  TKS_ASK_INDEX_NODE = 20,
  TKS_ASK_ROOT_COST_STACK = 21,
  TKS_N_ASKS,
} TksAsk;

typedef struct
{
  TksAsk ask;
  guint64 address;
  guint32 detail; /* A frame's offset, a number of arguments, or whether a pause forks. */
} TksRequest;

/* Bytes that someone else owns. @data is NULL for none. */
typedef struct
{
  const guint8 *data;
  gsize length;
} TksSlice;

typedef struct
{
  TksRequest request;
  TksSlice value;
} TksEntry;

typedef struct
{
  guint64 start;
  TksSlice bytes;
  guint16 flags;
} TksHeapBlock;

#define TKS_BLOCK_PINNED 4
#define TKS_COST_STACK_BYTES ((gsize) 96)
#define TKS_INDEX_NODE_BYTES ((gsize) 25)

static inline guint64
tks_read_word (const guint8 *at)
{
  guint64 value;
  memcpy (&value, at, sizeof value);
  return GUINT64_FROM_LE (value);
}

static inline guint32
tks_read_half_word (const guint8 *at)
{
  guint32 value;
  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_LE (value);
}

static inline TksCursor
tks_slice_open (TksSlice self)
{
  return self.data != NULL ? tks_cursor_over (self.data, self.length)
                           : (TksCursor){ .overrun = TRUE };
}

guint64 tks_cursor_read_word (TksCursor *self);
TksSlice tks_cursor_read_blob (TksCursor *self);
TksHeapBlock tks_cursor_read_block (TksCursor *self);

/* One of the three parts of a constructor's name. @text may be NULL. */
void tks_cursor_read_name (TksCursor *self, GString *text);

/* These return FALSE for what cannot be an entry, and set the cursor's overrun for one that is cut
 * off. The value then holds all that is left. */
gboolean tks_request_parse (TksCursor *cursor, TksRequest *request);
gboolean tks_entry_parse (TksCursor *cursor, TksEntry *entry);

void tks_put_number (TksByteColumn *bytes, guint64 number, gsize n_bytes);
void tks_put_word (TksByteColumn *bytes, guint64 word);
void tks_put_request (TksByteColumn *bytes, TksRequest request);

static inline void
tks_byte_column_clear (TksByteColumn *self)
{
  tks_column_clear (self);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksByteColumn, tks_byte_column_clear)
