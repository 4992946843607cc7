/* A thread's own record, whose layout changes with the compiler. */
#pragma once

#include "snapshot/tks-image.h"

/* Offsets from the end of the header. 0 is a field that the layout lacks. */
typedef struct
{
  guint why_blocked;
  guint why_blocked_bytes;
  guint block_info;
  guint id;
  guint bound_task;
  guint transaction;
  guint label;
  guint exceptions; /* The blocking queues and the allocation counter follow. */
  guint size;
} TksTsoLayout;

typedef enum
{
  TKS_TSO_KILLED = 3,
  TKS_TSO_FINISHED = 4,
} TksWhatNext;

#define TKS_TSO_MASKED 4

typedef struct
{
  guint64 id;
  guint what_next;
  guint why_blocked;
  guint flags;
  gboolean is_bound;
  gint64 allocation_counter;
  guint64 stack;
  guint64 label;      /* A byte array, or 0. */
  guint64 block_info; /* What it waits for, if that is a closure; else 0. */
} TksTso;

/* Returns NULL if the compiler's version was lost with a part of the file. */
const TksTsoLayout *tks_tso_find_layout (const TksImage *image);

/* @payload has the layout's size. */
TksTso tks_tso_read (const TksTsoLayout *layout, const guint8 *payload);
