/* Records that are set aside while a log is read, and of which few are needed again, or each once.
 * The latest megabytes are in memory, and the rest in an unlinked file. If that cannot be written,
 * they all stay in memory. All zeros is empty. One thread at a time may use it, also to read. */

#pragma once

#include "base/tks-column.h"
#include "base/tks-cursor.h"

/* Every position is a multiple of this. */
#define TKS_SPILL_ALIGNMENT 8

typedef struct _TksSpillFile TksSpillFile;

typedef struct
{
  TksSpillFile *file; /* Or NULL. */
  guint64 n_written;
  TksByteColumn tail;
} TksSpill;

/* From the position of a record of @length bytes to that of the next. The first is at 0. */
static inline gsize
tks_spill_measure (gsize length)
{
  return (sizeof (guint32) + length + TKS_SPILL_ALIGNMENT - 1) / TKS_SPILL_ALIGNMENT
         * TKS_SPILL_ALIGNMENT;
}

/* Returns the position of a new record, whose @length bytes are to be put at @bytes at once. */
guint64 tks_spill_add (TksSpill *self, guint32 length, guint8 **bytes);

/* The bytes last until the next call. */
TksCursor tks_spill_get (const TksSpill *self, guint64 position);
void tks_spill_clear (TksSpill *self);
