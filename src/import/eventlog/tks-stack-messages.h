/* The messages of ghc-stack-profiler, which arrive as binary user events.
 *
 * None carries a version, and dialects A and B differ in more than layout: the same bytes are a
 * stack from the leaf in one and from the root in the other. C is B with a u64 thread, and is
 * rewritten as B on the way in. */
#pragma once

#include "base/tks-spill.h"
#include "model/tks-run.h"

typedef enum
{
  TKS_STACK_VERSION = 0xffc0,       /* u8. Only 0.5 and later send it, and only to a socket. */
  TKS_STACK_LAST_PIECE = 0xffca,    /* u32 capability, u32 thread, u16 count, entries */
  TKS_STACK_EARLIER_PIECE = 0xffcb, /* The same */
  TKS_STACK_STRING = 0xffcc,        /* u64 id, u16 length in code points or bytes, text */
  TKS_STACK_LOCATION = 0xffcd,      /* u64 id, u32 line, u32 column, in A u64 function, u64 file */
} TksStackTag;

typedef enum
{
  TKS_ENTRY_INFO_TABLE = 1, /* u64 IPE id */
  TKS_ENTRY_ANNOTATION,     /* u64 string */
  TKS_ENTRY_PLACED,         /* in B u64 string; u64 location */
} TksEntryTag;

/* What comes before the entries of a piece. */
#define TKS_PIECE_PREFIX_BYTES 12

/* The length of that in the @payload of an event, in any dialect. The thread ends two before. */
gsize tks_stack_piece_measure_prefix (TksCursor payload);

typedef struct
{
  guint64 time_ns;
  guint64 position; /* In @bodies. */
  guint64 offset;   /* In the log. */
  guint32 length;
  guint16 tag;
} TksStackMessage;

typedef struct
{
  TksSpill bodies;
  TKS_COLUMN (TksStackMessage) messages;
  guint64 n_bytes;
  guint64 n_pre_release;
  gboolean has_wide_threads;
  guint8 version;
  guint64 foreign_offset; /* Of the first that is of a pre-release, or names a version but 0. */
} TksStackMessages;

/* Keeps the event if it has one of the tags. */
void tks_stack_messages_add (TksStackMessages *self, const TksEvent *event, guint64 offset);
void tks_stack_messages_clear (TksStackMessages *self);

/* The bytes last until the next call. */
static inline TksCursor
tks_stack_messages_open (const TksStackMessages *self, gsize index)
{
  return tks_spill_get (&self->bodies, self->messages.at[index].position);
}

/* Whether it parses to exactly its length. Other libraries use the same event. */
gboolean tks_stack_message_is_sound (TksCursor message, TksDialect dialect);

/* The entries of a thread's samples. */
typedef struct
{
  TksByteColumn previous;
  TksByteColumn current;
} TksRawStacks;

/* What the messages so far say about their dialect. All zeros has seen none. */
typedef struct
{
  /* By the first that fits only one dialect, from the surest sign to the least sure. */
  TksDialect by_location;
  TksDialect by_entries;
  TksDialect by_size;

  TksIdMap thread_indices;
  TKS_COLUMN (TksRawStacks) threads;
  gint64 prefix_lead; /* Entries that consecutive samples share at the start, less at the end. */
} TksDialectClues;

/* Messages must come in time order. */
void tks_dialect_clues_add (TksDialectClues *self, const TksStackMessages *messages, gsize index);
TksDialect tks_dialect_clues_judge (const TksDialectClues *self, gboolean *is_guessed);
void tks_dialect_clues_clear (TksDialectClues *self);
