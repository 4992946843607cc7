#include "analysis/compare/tks-stable-name.h"

/* A unique is recognised only where GHC puts one, since a person can name a function fold_rev. */
#define UNIQUE "_[rs][0-9A-Za-z]{2,5}"
#define LOCAL_SYMBOL "^(?![A-Z]|.*_[A-Z]).+\\K" UNIQUE "(?=_info$)"
#define CAF "^CAF:.+\\K" UNIQUE "$"
#define DESCRIPTION "^<.+\\K" UNIQUE "(?=>$)"
#define PACKAGE "^[A-Za-z][\\w-]*?\\K-\\d+\\.\\d[\\w.-]*(?=:)"
#define NUMBER "^\\(\\d+\\)"

char *
tks_stable_name (const char *name)
{
  static GRegex *unstable;

  if (g_once_init_enter (&unstable))
    g_once_init_leave (
        &unstable,
        g_regex_new (LOCAL_SYMBOL "|" CAF "|" DESCRIPTION "|" PACKAGE "|" NUMBER, 0, 0, NULL));

  char *stable = strpbrk (name, "_:(") != NULL
                     ? g_regex_replace_literal (unstable, name, -1, 0, "", 0, NULL)
                     : NULL;
  return stable != NULL ? stable : g_strdup (name);
}

static gboolean
skip_any (const char **name, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (*name, *prefixes))
      {
        *name += strlen (*prefixes);
        return TRUE;
      }
  return FALSE;
}

/* Moves past what depends on the compiler, and returns a number for what that was. */
static int
skip_origin (const char **name)
{
  static const char *const packages[] = { "base:", "ghc-prim:", "ghc-bignum:", "ghc-internal:",
                                          NULL };
  static const char *const hierarchies[] = { "Control.", "Data.", "Foreign.",
                                             "System.",  "Text.", NULL };
  gboolean is_of_base = skip_any (name, packages);
  gboolean is_internal = skip_any (name, (const char *[]){ "GHC.Internal.", NULL });
  const char *rest = *name;

  /* GHC.Internal.Base was GHC.Base, but GHC.Internal.Data.Maybe was Data.Maybe. */
  gboolean is_under_ghc = is_internal ? !skip_any (&rest, hierarchies)
                                      : skip_any (name, (const char *[]){ "GHC.", NULL });
  return 2 * is_of_base + is_under_ghc;
}

int
tks_compare_across_compilers (const char *a, const char *b)
{
  int origin_order = skip_origin (&a) - skip_origin (&b);
  return origin_order != 0 ? origin_order : strcmp (a, b);
}

char *
tks_dup_stable_key (const char *module, const char *name)
{
  int of_module = skip_origin (&module);
  int of_name = skip_origin (&name);

  return g_strdup_printf ("%d%s\1%d%s", of_module, module, of_name, name);
}
