/* Hashes stacks as a log has them, with four bytes for each id. */

#pragma once

#include <glib.h>

/* GHC keeps this many frames, counted from the leaf, and gives no sign that there were more. */
#define TKS_MAX_STACK_DEPTH 255

typedef struct
{
  const guint8 *ids;
  guint32 depth;
  guint64 hash;
} TksHashedStack;

/* Among a million stacks, the odds that any two get one hash are about 1 in 20 million. The hash
 * depends on the processor, and so must not be stored. */
void tks_hash_stacks (TksHashedStack *stacks, guint n_stacks);

/* What that does without vector instructions. */
void tks_hash_stacks_portably (TksHashedStack *stacks, guint n_stacks);
