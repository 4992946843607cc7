/* The name of an address, by an executable's symbols and its DWARF. */
#pragma once

#include "base/tks-strings.h"
#include "program/tks-elf.h"

typedef enum
{
  TKS_CODE_NAMED,   /* A Haskell binding or constructor. */
  TKS_CODE_PRIVATE, /* A binding without a symbol. It is told from all others, but not named. */
  TKS_CODE_RUNTIME, /* Of the part of the runtime that runs on Haskell's stack. */
  TKS_CODE_FOREIGN,
} TksCodeKind;

#define TKS_NO_SYMBOL_NAME "<no symbol>"

/* No text is NULL. What is unknown is empty. */
typedef struct
{
  TksCodeKind kind;
  const char *name;
  const char *module;
  const char *unit;
  const char *location;
  const char *symbol; /* Or else the address of its owner. */
  guint64 owner;      /* The entry point of its binding, or 0. */
} TksCodeName;

/* For code that @is_c, which has no info tables to go by. */
TksCodeName tks_elf_name_code (TksElf *elf, guint64 address, gboolean is_c, TksStrings *strings);
