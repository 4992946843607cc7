/* What a build with -g says of an address. Each returns NULL if the file does not. */
#pragma once

#include "program/tks-elf.h"

/* As GHC writes one: F.hs:5:3. */
char *tks_dwarf_dup_location (TksElf *elf, guint64 address);

/* The source's name for the function that starts at @entry, and its linker's name. */
const char *tks_dwarf_get_function (TksElf *elf, guint64 entry, const char **label);
