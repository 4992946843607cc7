/* Splits the bytes of a log into headers, blocks and unreadable gaps, without decoding the blocks.
 *
 * It holds no bytes and never waits. Shown too few, it says how many it wants. Each decision rests
 * on a number of bytes that the log alone determines, so the parts are the same however the input
 * arrives. */
#pragma once

#include "eventlog/tks-block.h"

typedef enum
{
  TKS_PART_HEADER,
  TKS_PART_BLOCK,
  TKS_PART_END_OF_LOG,
  TKS_PART_GAP,
  TKS_PART_STUMP, /* The input ends in part of an event or a header. */
} TksPartKind;

typedef struct
{
  TksPartKind kind;
  guint64 offset;
  gsize length;
  TksBlock block; /* All of it for a block, and its types for a header. */
} TksPart;

typedef struct
{
  guint64 offset;       /* Of the next part. */
  TksEventTypes *types; /* From the latest header. */
  GPtrArray *all_types; /* Keeps those of every header alive. */
  gboolean has_blocks;
  gboolean is_lost; /* In a gap: only a header or a convincing marker ends it. */

  /* A block whose size is not to be believed, or too large to hold, is read in stretches. */
  TksBuffer open_buffer;
  guint64 open_until;
} TksSplitter;

void tks_splitter_init (TksSplitter *self);
void tks_splitter_clear (TksSplitter *self);

/* Looks at the @length bytes that follow the previous part; @is_final if no more will come.
 * Returns 0 having filled in @part, or else the length with which to call again. */
gsize tks_splitter_next (TksSplitter *self, const guint8 *data, gsize length, gboolean is_final,
                         TksPart *part);

/* The length of the block or the end marker that @data starts with, if all of it is there; or 0. */
gsize tks_splitter_measure_whole (const TksSplitter *self, const guint8 *data, gsize length);

/* The bytes before the header that @data starts with, or -1 if it starts with none. GHC 9.0 writes
 * a block marker before the header when logging restarts. */
gssize tks_splitter_find_header (const guint8 *data, gsize length);
