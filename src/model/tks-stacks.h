/* Interned call stacks. A stack is a node: a frame on top of the stack that is its parent. Node 0
 * is the root, and parents come before their children, so totals take one backward loop. */
#pragma once

#include "base/tks-id-map.h"

#define TKS_ROOT 0

typedef struct
{
  guint32 parent; /* TKS_NONE for the root. */
  guint32 frame;
} TksStackNode;

typedef struct
{
  TKS_COLUMN (TksStackNode) nodes;
  TksIdMap branches; /* The nodes that do not directly follow their parent. */
} TksStacks;

void tks_stacks_init (TksStacks *self, guint32 root_frame);
void tks_stacks_clear (TksStacks *self);
guint32 tks_stacks_branch (TksStacks *self, guint32 parent, guint32 frame);

/* Finds or adds a node. The unseen end of a stack is added in one go, so a child usually follows
 * its parent, and most steps down a deep stack read the next node instead of a hash table. */
static inline guint32
tks_stacks_child (TksStacks *self, guint32 parent, guint32 frame)
{
  guint32 next = parent + 1;

  if (G_LIKELY (next < self->nodes.len && self->nodes.at[next].frame == frame
                && self->nodes.at[next].parent == parent))
    return next;
  return tks_stacks_branch (self, parent, frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksStacks, tks_stacks_clear)
