/* The info tables within an executable's code. Each lies just before its entry point. */
#pragma once

#include "program/tks-elf.h"
#include "snapshot/tks-info.h"

typedef struct
{
  TksClosureType type; /* TKS_INVALID_OBJECT if the bytes are no table. */
  guint32 n_pointers;
  guint32 n_words;
  const char *description; /* Of a constructor: package:Module.Name */
} TksCodeTable;

TksCodeTable tks_elf_read_table (const TksElf *elf, guint64 entry);

/* Says which type of table has its entry point at @entry, if any. */
typedef TksClosureType (*TksTableProbe) (gconstpointer code, guint64 entry);

TksClosureType tks_elf_probe (gconstpointer elf, guint64 entry);

/* The owner rule. GHC emits a binding's lambdas and thunks before its own entry point, and each
 * one's return points after it, so the nearest symbol before an address is often another's.
 *
 * Returns the entry point of the top-level binding or constructor that has @address, or 0 if there
 * is none within @reach bytes. @closure receives that of the function or thunk around @address. */
guint64 tks_find_owner (TksTableProbe probe, gconstpointer code, guint64 address, guint64 reach,
                        guint64 *closure);

static inline gboolean
tks_type_is_static_code (TksClosureType type)
{
  return type == TKS_FUN_STATIC || type == TKS_THUNK_STATIC;
}

/* What a band of one of the runtime's own tables is called. */
const char *tks_describe_runtime_table (TksClosureType type);
