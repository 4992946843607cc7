/* Decodes one closure, with its stack frames if it has any, from raw bytes and info tables. */
#pragma once

#include "snapshot/tks-info.h"

typedef enum
{
  TKS_MEMBER_POINTER,
  TKS_MEMBER_WEAK, /* A pointer that does not keep its target alive. */
  TKS_MEMBER_WORD,
  TKS_MEMBER_FRAME, /* The fields after it are its own. */
} TksMemberKind;

typedef enum
{
  TKS_ROLE_FIELD, /* This and the next three are numbered. */
  TKS_ROLE_ELEMENT,
  TKS_ROLE_ARGUMENT,
  TKS_ROLE_SLOT, /* Of a frame. */
  TKS_ROLE_SRT,
  TKS_ROLE_FUNCTION,
  TKS_ROLE_TARGET,
  TKS_ROLE_SELECTEE,
  TKS_ROLE_VALUE,
  TKS_ROLE_INSTRUCTIONS,
  TKS_ROLE_LITERALS,
  TKS_ROLE_POINTERS,
  TKS_ROLE_ARITY,
  TKS_ROLE_NEXT,
  TKS_ROLE_PREVIOUS,
  TKS_ROLE_BLACK_HOLE,
  TKS_ROLE_OWNER,
  TKS_ROLE_QUEUE_HEAD,
  TKS_ROLE_QUEUE_TAIL,
  TKS_ROLE_UPDATES,
  TKS_ROLE_C_FINALIZERS,
  TKS_ROLE_KEY,
  TKS_ROLE_FINALIZER,
  TKS_ROLE_NEXT_THREAD,
  TKS_ROLE_STACK,
  TKS_ROLE_BLOCKED_ON,
  TKS_ROLE_TRANSACTION,
  TKS_ROLE_LABEL,
  TKS_ROLE_EXCEPTIONS,
  TKS_ROLE_BLOCKING_QUEUES,
  TKS_ROLE_TVAR,
  TKS_ROLE_EXPECTED,
  TKS_ROLE_REGION_WORDS,
  TKS_N_ROLES,
} TksRole;

typedef struct
{
  guint64 value; /* A pointer is untagged, and may be 0. A frame has the index of its info table. */
  guint32 place; /* Its number from 0, or a frame's offset from the first. */
  guint8 kind;
  guint8 role;
} TksMember;

static inline gboolean
tks_member_is_edge (const TksMember *self)
{
  return self->kind <= TKS_MEMBER_WEAK && self->value != 0;
}

/* All zeros is ready for use, and one serves for many closures. */
typedef struct
{
  gboolean wants_words; /* Otherwise the fields are pointers alone. */

  guint32 info;
  guint32 size;
  TksSlice bytes;         /* All of it. */
  TksSlice payload;       /* What follows the header; of a byte array, its contents. */
  guint64 first_frame;    /* Its address, or 0. */
  gboolean is_incomplete; /* Some of its pointers could not be told from other words. */
  TKS_COLUMN (TksMember) fields;
} TksClosure;

/* @bytes start at @address. A closure that cannot be read, or that does not fit in them, gets one
 * of the info tables that say so, and has no size and no fields. */
void tks_closure_decode (TksClosure *self, TksInfos *infos, guint64 address, TksSlice bytes);
void tks_closure_clear (TksClosure *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksClosure, tks_closure_clear)
