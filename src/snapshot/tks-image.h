/* All that is known of a paused program's memory: ghc-debug's answers, indexed.
 *
 * A file gives them all at once. A running program gives each when it is first wanted, through
 * @fetch. Without that nothing here changes an image, so any thread may read it. Every look-up can
 * miss. */
#pragma once

#include "base/tks-id-map.h"
#include "snapshot/tks-entry.h"

#define TKS_PAGE_BYTES ((guint64) 4096)

typedef struct
{
  gsize n_bytes; /* 10 from ghc-debug 0.6, 8 from 0.3, 4 before; 0 if there is no such entry. */
  guint major;   /* 912 for GHC 9.12; 0 if unknown. */
  guint patch;
  guint profiling_mode;
} TksDebugVersion;

typedef struct _TksImage TksImage;

/* Adds the answer to @request, if there is one. */
typedef void (*TksFetchFunc) (gpointer user_data, TksImage *image, TksRequest request);

struct _TksImage
{
  GPtrArray *buffers; /* What entries point into. */
  guint64 n_bytes;    /* Of all values. */
  TKS_COLUMN (TksEntry) entries;
  TksIdMap indices[TKS_N_ASKS];
  TKS_COLUMN (TksHeapBlock) blocks; /* None is empty or repeated. */
  TksIdMap pages;                   /* The block of each. */
  TksIdMap frame_bitmaps;           /* For a frame's info table, an entry with its bitmap. */
  TksDebugVersion version;
  gboolean is_profiled;
  gboolean is_torn; /* Entries were lost, so the lack of one says nothing. */

  TksFetchFunc fetch;
  gpointer fetch_data;
};

TksImage *tks_image_new (void);
void tks_image_free (TksImage *self);

/* @entry points into one of the image's buffers. Without a value it records a refusal. */
void tks_image_add (TksImage *self, const TksEntry *entry);

/* Call it when all of a file's entries have been added. */
void tks_image_index_frames (TksImage *self);

/* The value as a file holds it. */
TksSlice tks_image_ask (TksImage *self, TksRequest request);

/* Likewise for a value that is one blob, giving its contents. */
TksSlice tks_image_ask_blob (TksImage *self, TksRequest request);

/* Where GHC puts its heap on x86-64 Linux. */
static inline gboolean
tks_address_is_in_heap (guint64 address)
{
  return address >= G_GUINT64_CONSTANT (0x4200000000)
         && address < G_GUINT64_CONSTANT (0x14200000000);
}

static inline guint64
tks_untag (guint64 pointer)
{
  return pointer & ~(guint64) (TKS_WORD - 1);
}

/* Returns the index of the block that holds @address, or TKS_NONE. */
guint32 tks_image_find_block (TksImage *self, guint64 address);

/* The bytes from @address to the end of its block. */
TksSlice tks_image_read_heap (TksImage *self, guint64 address);

/* The bytes of the closure at @address, and perhaps more. */
TksSlice tks_image_read_closure (TksImage *self, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksImage, tks_image_free)
