/* From the compiler's names to those that the programmer wrote. */
#pragma once

#include <glib.h>

/* What is left of a name that is all the compiler's. */
#define TKS_ANONYMOUS "<anonymous>"

/* The parts of a qualified name. What it lacks is empty. */
typedef struct
{
  char *unit; /* A package with its version and hash. */
  char *module;
  char *name;
  gboolean is_private; /* Not exported, so that its name may be the compiler's own. */
} TksQualified;

void tks_qualified_clear (TksQualified *self);

/* Reads [unit_]Module_name_info, or _Module_name_unique_entry, whose parts are z-encoded. Returns
 * FALSE for the symbols of C and of the runtime. */
gboolean tks_qualified_read_symbol (TksQualified *self, const char *symbol);

/* Reads [unit:]Module.name. Returns FALSE if there is no module. */
gboolean tks_qualified_read (TksQualified *self, const char *text);

/* $wgo is go, and $fOrdList_$ccompare is compare (Ord List). Returns NULL for a name that the
 * compiler made up, which only one that @is_private is taken for. */
char *tks_spell_binding (const char *name, gboolean is_private);

/* Likewise for the name of a table in an info-table map, such as go_s1aB_info. */
char *tks_spell_table (const char *table_name);

char *tks_spell_cost_centre (const char *label);

/* With operators in parentheses, and tuples alike in every version of GHC. */
char *tks_spell_constructor (const char *name);

/* For a routine of the runtime or of C. */
char *tks_spell_routine (const char *symbol);

const char *tks_spell_module (const char *module);

/* Without the version and the hash. */
char *tks_spell_package (const char *unit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksQualified, tks_qualified_clear)
