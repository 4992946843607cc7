/* What counts as the user's own code. */
#pragma once

#include <glib.h>

/* Takes the cost of a stack, or a band, that has none of it. */
#define TKS_LIBRARIES_NAME "<libraries>"

/* A package as it stands among functions, where that is unknown. */
#define TKS_NO_PACKAGE_NAME "<no package>"

/* The corrections are patterns of modules or packages, with commas between them. They are interned,
 * or NULL. All zeros shows everything. */
typedef struct
{
  gboolean only_mine;
  const char *mine;
  const char *not_mine; /* This outranks that. */
} TksOwnership;

gboolean tks_ownership_has (const TksOwnership *self, const char *module, const char *package,
                            gboolean by_default);

static inline gboolean
tks_ownership_equal (const TksOwnership *a, const TksOwnership *b)
{
  return a->only_mine == b->only_mine && a->mine == b->mine && a->not_mine == b->not_mine;
}
