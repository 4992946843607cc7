#include "analysis/tks-stable-name.h"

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
