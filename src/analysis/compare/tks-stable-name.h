/* Names without the parts that change from build to build. */

#pragma once

#include <glib.h>

/* Drops a unique, as in sat_s3eG_info; a package's version and hash; and a leading "(12)". */
char *tks_stable_name (const char *name);

/* As strcmp(), for modules and for names such as package:Module.Constructor. GHC 9.10 and 9.14
 * moved most of base and ghc-prim to ghc-internal, and that makes no difference here. */
int tks_compare_across_compilers (const char *a, const char *b);

/* Equal for what is the same in both builds, and in order of module and then of name. */
char *tks_dup_stable_key (const char *module, const char *name);
