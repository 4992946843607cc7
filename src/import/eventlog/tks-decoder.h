/* The part of loading that runs on all cores. It walks a batch, checks and counts every event,
 * interns stacks and labels, and leaves a short list of what the run needs, in file order. */
#pragma once

#include "eventlog/tks-batch.h"
#include "eventlog/tks-event-index.h"
#include "import/eventlog/tks-run-recorder.h"
#include "import/eventlog/tks-stack-hash.h"
#include "import/tks-load-options.h"
#include "model/tks-stacks.h"

/* Stands for the frames that GHC cut from the root end of a stack. */
#define TKS_TRUNCATED_COST_CENTRE G_MAXUINT32

typedef struct
{
  guint64 time_ns;
  guint32 position; /* Of the payload, or of the skipped bytes, in the batch. */
  guint32 length;
  guint32 interned; /* A message's thread; or TKS_NONE. */
  guint16 id;
  guint16 cap;
} TksDecodedItem;

/* Ids of items that are not events. */
enum
{
  /* Samples that follow each other: @length of the decoder's from @position on. */
  TKS_DECODED_TIME_SAMPLES = 0xfffa,
  TKS_DECODED_HEAP_SAMPLES = 0xfffb,
  TKS_DECODED_PIECE = 0xfffc, /* @interned is its index in @pieces. */
  TKS_DECODED_DAMAGE = 0xfffd,
  TKS_DECODED_STUMP = 0xfffe,
};

/* Most of a profile is these, which the join takes in one tight loop. */
typedef struct
{
  guint64 amount;   /* A time, or bytes. */
  guint32 interned; /* A node of the decoder's stacks, or one of its keys. */
  guint32 cap;
} TksDecodedSample;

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

/* What a heap sample is of: a label, or else one of the decoder's stacks. */
typedef struct
{
  char *label;
  guint32 node;
} TksHeapKey;

#define TKS_HASHED_AT_ONCE 32

/* The last sample of a capability. */
typedef struct
{
  guint32 depth;
  const guint8 *end;                      /* Of its ids in the batch. */
  guint32 nodes[TKS_MAX_STACK_DEPTH + 1]; /* By depth. */
} TksRecentStack;

typedef struct
{
  const guint8 *treatments; /* By event id. */
  gboolean keeps_events;

  TksBatch batch;
  TKS_COLUMN (TksDecodedPart) parts; /* One for each of the batch's. */
  TKS_COLUMN (TksDecodedItem) items;
  TKS_COLUMN (TksDecodedSample) samples;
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
  TksStacks stacks;          /* Whose frames are cost-centre ids. */
  TksRecentStack recent[32]; /* By capability, as far as they go round. */
  TKS_COLUMN (TksHeapKey) keys;
  TksIdMap stack_indices; /* By the hash of its bytes. */
  GHashTable *label_indices;
  TksIndexColumn run_nodes;   /* For each of @stacks' nodes, or TKS_NONE. */
  TksIndexColumn run_buckets; /* For each of @keys, or TKS_NONE. */
} TksDecoder;

TksDecoder *tks_decoder_new (TksKeep keeps);
void tks_decoder_free (TksDecoder *self);

/* Fills in the parts and items from the batch. */
void tks_decoder_run (TksDecoder *self);
