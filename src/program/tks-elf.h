/* An executable or a shared library. It is read, never run. Addresses are the file's own, before
 * any load bias. One thread at a time may use it. */
#pragma once

#include "base/tks-column.h"

#include <elfutils/libdw.h>

typedef struct
{
  guint64 address;
  guint64 size;
  const char *name;
} TksSymbol;

typedef struct
{
  guint64 address;
  guint64 offset;
  guint64 length; /* In the file. */
  gboolean is_code;
} TksSegment;

typedef struct
{
  char *path;
  Elf *elf;
  const guint8 *bytes;
  gsize length;
  guint64 entry;
  gboolean is_x86_64;
  gboolean is_relocated; /* It is loaded wherever the kernel chooses. */
  TKS_COLUMN (TksSegment) segments;
  guint64 end;       /* Of its memory. */
  guint table_bytes; /* Of an info table, which is larger in a profiled build. */

  /*< private >*/
  int fd;
  TKS_COLUMN (TksSymbol) symbols;
  gboolean has_read_symbols;
  Dwarf *dwarf;
  gboolean has_read_dwarf;
} TksElf;

TksElf *tks_elf_open (const char *path, GError **error);
void tks_elf_free (TksElf *self);

/* NULL unless the file holds @length bytes there. */
const guint8 *tks_elf_read (const TksElf *self, guint64 address, gsize length);
const char *tks_elf_read_string (const TksElf *self, guint64 address);
gboolean tks_elf_has_code_at (const TksElf *self, guint64 address);

/* NULL if there is none of that @name. */
const guint8 *tks_elf_get_section (const TksElf *self, const char *name, gsize *length);

static inline gboolean
tks_elf_is_stripped (const TksElf *self)
{
  gsize length;

  return tks_elf_get_section (self, ".symtab", &length) == NULL;
}

/* The paths of the Haskell libraries that it needs, in the order in which they are loaded. For one
 * that cannot be found, its name. */
GStrv tks_elf_list_libraries (const TksElf *self);

/* Those of its code, in no order. */
void tks_elf_foreach_symbol (const TksElf *self, void (*func) (const TksSymbol *, gpointer),
                             gpointer user_data);

/* The number of those up to @address. From then on @symbols is filled in, by address. */
gsize tks_elf_count_symbols_until (TksElf *self, guint64 address);

/* The one whose size covers @address or that stands at it; or NULL. */
const TksSymbol *tks_elf_find_symbol (TksElf *self, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksElf, tks_elf_free)
