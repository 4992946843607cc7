/* Which package a module belongs to, and whether it is the user's own. docs/names.md has the
 * rules. */
#pragma once

#include "base/tks-strings.h"
#include "program/tks-elf.h"

#define TKS_RUNTIME_PACKAGE "rts"

typedef struct
{
  const char *name; /* Empty if unknown. */
  gboolean is_mine;
} TksPackage;

typedef struct _TksPackages TksPackages;

/* The program's name, and a folder within its project. Either may be NULL. */
TksPackages *tks_packages_new (const char *program, const char *folder);
void tks_packages_free (TksPackages *self);

/* Learns the unit of each module from its symbols. */
void tks_packages_read (TksPackages *self, const TksElf *elf);

/* Any of the texts may be empty. */
TksPackage tks_packages_find (TksPackages *self, const char *unit, const char *module,
                              const char *file, TksStrings *strings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksPackages, tks_packages_free)
