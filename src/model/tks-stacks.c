#include "model/tks-stacks.h"

void
tks_stacks_init (TksStacks *self, guint32 root_frame)
{
  *self = (TksStacks){ 0 };
  tks_column_append (&self->nodes, (TksStackNode){ TKS_NONE, root_frame });
}

void
tks_stacks_clear (TksStacks *self)
{
  tks_column_clear (&self->nodes);
  tks_id_map_clear (&self->branches);
}

guint32
tks_stacks_branch (TksStacks *self, guint32 parent, guint32 frame)
{
  guint32 new_node = (guint32) self->nodes.len;

  if (new_node != parent + 1)
    {
      guint64 key = (guint64) parent << 32 | frame;
      guint32 node = tks_id_map_lookup (&self->branches, key);
      if (node != TKS_NONE)
        return node;
      tks_id_map_set (&self->branches, key, new_node);
    }
  tks_column_append (&self->nodes, (TksStackNode){ parent, frame });
  return new_node;
}
