/* The part of loading that runs on all cores. It walks a batch, checks and counts every event,
 * finds what stacks repeat, and leaves a short list of what the run needs, in file order. */
#pragma once

#include "base/tks-id-map.h"
#include "eventlog/tks-batch.h"
#include "eventlog/tks-event-index.h"
#include "import/eventlog/tks-run-recorder.h"
#include "import/eventlog/tks-stack-hash.h"
#include "import/tks-load-options.h"

typedef struct
{
  guint64 time_ns;
  guint32 position; /* Of the payload, or of the skipped bytes, in the batch. */
  guint32 length;
  guint32 detail; /* A message's thread; or TKS_NONE. */
  guint16 id;
  guint16 cap;
} TksDecodedItem;

/* Ids of items that are not events. */
enum
{
  /* Samples that follow each other: @length of the decoder's, from @position on. */
  TKS_DECODED_TIME_SAMPLES = 0xfffa,
  TKS_DECODED_HEAP_SAMPLES = 0xfffb,
  TKS_DECODED_PIECE = 0xfffc, /* @detail is its index in @pieces. */
  TKS_DECODED_DAMAGE = 0xfffd,
  TKS_DECODED_STUMP = 0xfffe,
};

/* Most of a profile is one of these two, which the join takes in a tight loop. */
typedef struct
{
  guint64 time_ns;
  guint32 cap;
  guint32 end; /* Of its stack in the batch. */
  guint8 depth;
  guint8 n_shared; /* Frames from the root that the sample before it in its slot has too. */
} TksTimeSample;

typedef struct
{
  guint64 bytes;
  guint32 key;
} TksHeapSample;

/* Capabilities have a slot each for their last stack, as far as these go round. */
#define TKS_N_STACK_SLOTS 32

/* What the threads of one capability did in one block, ready to be spliced onto its tracks. */
typedef struct
{
  TksThreadTracks tracks;
  TksRunRecorder recorder;
  guint16 cap;
} TksPiece;

typedef struct
{
  TksIndexedBlock summary;
  guint32 n_unknown_events;
  guint32 unreadable_id; /* Of one among them that figures are made from; or TKS_NONE. */
  gsize end_item;
} TksDecodedPart;

/* What a heap sample is of: a label, or else a stack as the log has it. */
typedef struct
{
  char *label;
  guint8 *ids;
  guint32 depth;
} TksHeapKey;

#define TKS_HASHED_AT_ONCE 32

typedef struct
{
  const guint8 *treatments; /* By event id. */
  gboolean keeps_events;
  TksBatch batch;
  TKS_COLUMN (TksDecodedPart) parts; /* One for each of the batch's. */
  TKS_COLUMN (TksDecodedItem) items;
  TKS_COLUMN (TksTimeSample) time_samples;
  TksTimeSample recent[TKS_N_STACK_SLOTS];
  TKS_COLUMN (TksHeapSample) heap_samples;
  gsize first_item; /* Of the block that is being decoded. */

  /* The latest heap samples, whose keys are still to be looked up. */
  TksHashedStack hashed[TKS_HASHED_AT_ONCE];
  guint32 hashed_samples[TKS_HASHED_AT_ONCE];
  guint n_hashed;

  TKS_COLUMN (TksPiece) pieces; /* Those beyond @n_pieces are kept for their memory. */
  gsize n_pieces;
  TksPiece *piece; /* The one being recorded, or NULL. */

  /* These last from batch to batch. Their numbers depend on which batches this thread happened to
   * get, so none may reach the run: the join translates them, and remembers how. */
  TKS_COLUMN (TksHeapKey) keys;
  TksIdMap stack_indices; /* By the hash of its bytes. */
  GHashTable *label_indices;
  TksIndexColumn run_buckets; /* For each of @keys, or TKS_NONE. */
} TksDecoder;

TksDecoder *tks_decoder_new (TksKeep keeps);
void tks_decoder_free (TksDecoder *self);

/* Fills in the parts and items from the batch. */
void tks_decoder_run (TksDecoder *self);
