#include "chart/flame/tks-flame-layout.h"

#define MIN_BOX_WIDTH 1.0

typedef struct
{
  guint32 node;
  guint64 start;
} Place;

typedef struct
{
  TksFlameBoxes *boxes;
  const TksTree *tree;
  const TksFlameViewport *viewport;
  TKS_COLUMN (Place) pending;
} Layout;

static void
add_box (Layout *self, guint32 node, guint32 depth, guint64 start, guint64 end)
{
  const TksFlameViewport *viewport = self->viewport;
  const TksScale *scale = &viewport->scale;
  double left = MAX (tks_scale_to_px (scale, (double) start), scale->start_px);
  double right = MIN (tks_scale_to_px (scale, (double) end), scale->end_px);
  double y = tks_flame_get_row_y (viewport, depth);

  if (round (right) > round (left) && y < viewport->bottom
      && y + viewport->row_height > viewport->top)
    tks_column_append (self->boxes, (TksFlameBox){ { round (left), y, round (right) - round (left),
                                                     viewport->row_height },
                                                   node });
}

static gboolean
is_past_the_edge (const TksFlameViewport *viewport, guint32 depth)
{
  double y = tks_flame_get_row_y (viewport, depth);
  return viewport->grows_up ? y + viewport->row_height <= viewport->top : y >= viewport->bottom;
}

static void
place_children (Layout *self, Place place)
{
  const TksTreeNode *nodes = self->tree->nodes;
  const TksTreeNode *parent = &nodes[place.node];
  const TksScale *scale = &self->viewport->scale;
  double min_total = tks_scale_get_resolution (scale) * MIN_BOX_WIDTH;
  guint64 start = place.start;

  for (guint32 child = place.node + 1; child < parent->end && (double) start < scale->end;
       child = nodes[child].end)
    {
      /* The heaviest come first, so once one is too narrow, all the rest are. */
      if ((double) nodes[child].total < min_total)
        break;
      if ((double) (start + nodes[child].total) > scale->start)
        tks_column_append (&self->pending, (Place){ child, start });
      start += nodes[child].total;
    }

  /* One box stands for the rest, and for those that a sketch leaves out. */
  add_box (self, TKS_NONE, parent->depth + 1, start, place.start + parent->total - parent->self);
}

void
tks_flame_layout (TksFlameBoxes *boxes, const TksTree *tree, const TksFlameViewport *viewport)
{
  Layout self = { boxes, tree, viewport };

  boxes->len = 0;
  if (tks_tree_get_total (tree) > 0)
    tks_column_append (&self.pending, (Place){ TKS_ROOT, 0 });
  while (self.pending.len > 0)
    {
      Place place = self.pending.at[--self.pending.len];
      const TksTreeNode *node = &tree->nodes[place.node];

      add_box (&self, place.node, node->depth, place.start, place.start + node->total);
      if (!is_past_the_edge (viewport, node->depth + 1))
        place_children (&self, place);
    }
  tks_column_clear (&self.pending);
}

const TksFlameBox *
tks_flame_hit (const TksFlameBoxes *boxes, double x, double y)
{
  for (gsize i = 0; i < boxes->len; i++)
    if (boxes->at[i].node != TKS_NONE && tks_rect_contains (&boxes->at[i].rect, x, y))
      return &boxes->at[i];
  return NULL;
}

guint64
tks_flame_get_start (const TksTree *tree, guint32 node)
{
  guint64 start = 0;

  for (; node != TKS_ROOT; node = tree->nodes[node].parent)
    for (guint32 sibling = tree->nodes[node].parent + 1; sibling < node;
         sibling = tree->nodes[sibling].end)
      start += tree->nodes[sibling].total;
  return start;
}
