/* Where an executable and its libraries lay in a process that has ended. A log says neither that
 * nor which build it is of, so both follow from whether its addresses fall on info tables. */
#pragma once

#include "program/tks-elf.h"

typedef struct
{
  guint64 address; /* Of an info table, as a log has it. */
  guint64 bytes;   /* That some of its closures took together; 0 if it may be a stack frame's. */
} TksTableUse;

typedef TKS_COLUMN (TksTableUse) TksTableUses;

typedef struct _TksAddressSpace TksAddressSpace;

/* Takes over @executable. */
TksAddressSpace *tks_address_space_new (TksElf *executable);
void tks_address_space_free (TksAddressSpace *self);

/* Returns FALSE if the @uses are those of another build. */
gboolean tks_address_space_fit (TksAddressSpace *self, const TksTableUses *uses);

/* The file that has the table at @address, with the table's @entry point in it; or NULL. */
TksElf *tks_address_space_find (const TksAddressSpace *self, guint64 address, guint64 *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksAddressSpace, tks_address_space_free)
