/* Stacks in time order. Each column of pixels shows the sample that was current in it, and equal
 * frames of neighbouring columns become one box. */
#include "chart/flame/tks-flame-layout.h"

/* Narrower boxes are hard to see or point at, and there would be many more to paint. */
#define COLUMN_PX 3

typedef struct
{
  guint32 node;
  double left;
} OpenBox;

typedef struct
{
  TksFlameBoxes *boxes;
  const TksTree *tree;
  const TksFlameViewport *viewport;

  /* The rows of the present lane that are in view, and the depth of the first. */
  guint32 first_row;
  guint32 n_rows;
  guint32 first_depth;
  OpenBox *open;
  guint32 n_open;
} Layout;

static void
close_rows (Layout *self, guint32 n_kept, double x)
{
  for (; self->n_open > n_kept; self->n_open--)
    {
      const OpenBox *box = &self->open[self->n_open - 1];
      double y = tks_flame_get_row_y (self->viewport, self->first_row + self->n_open - 1);

      tks_column_append (
          self->boxes,
          (TksFlameBox){ { box->left, y, x - box->left, self->viewport->row_height }, box->node });
    }
}

/* From @x on, the stack of @node is shown, or only the lane itself. */
static void
show_stack (Layout *self, guint32 node, double x)
{
  const TksTreeNode *nodes = self->tree->nodes;
  guint32 n_kept = self->n_open;

  while (n_kept > 0
         && (node < self->open[n_kept - 1].node || node >= nodes[self->open[n_kept - 1].node].end))
    n_kept--;
  close_rows (self, n_kept, x);
  if (n_kept == self->n_rows || nodes[node].depth < self->first_depth)
    return;

  self->n_open = MIN (nodes[node].depth - self->first_depth + 1, self->n_rows);
  for (; node != TKS_NONE && nodes[node].depth >= self->first_depth + n_kept;
       node = nodes[node].parent)
    if (nodes[node].depth - self->first_depth < self->n_rows)
      self->open[nodes[node].depth - self->first_depth] = (OpenBox){ node, x };
}

static const TksMoment *
find_last_before (const TksSequence *sequence, const TksSequenceLane *lane, guint64 time_ns)
{
  gsize low = lane->first_moment;

  for (gsize high = lane->end_moment; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (tks_sequence_get_time (sequence, sequence->moments.at[middle]) < time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low > lane->first_moment ? &sequence->moments.at[low - 1] : NULL;
}

static void
lay_out_lane (Layout *self, const TksSequenceLane *lane)
{
  const TksSequence *sequence = self->tree->sequence;
  const TksScale *scale = &self->viewport->scale;
  guint32 shown = TKS_NONE;
  guint slot_bits = tks_sequence_get_slot_bits (tks_round_amount (scale->end - scale->start));

  for (int column = 0; scale->start_px + column < scale->end_px; column += COLUMN_PX)
    {
      double x = scale->start_px + column;
      guint64 column_start_ns = tks_scale_time_at (scale, x);
      const TksMoment *moment = find_last_before (
          sequence, lane,
          (tks_scale_time_at (scale, x + COLUMN_PX) >> slot_bits << slot_bits) + (slot_bits == 0));
      gboolean is_current =
          moment != NULL && moment->node != TKS_NONE
          && column_start_ns - MIN (tks_sequence_get_time (sequence, *moment), column_start_ns)
                 < sequence->max_sample_ns;
      guint32 node = is_current ? moment->node : lane->node;

      if (node != shown)
        show_stack (self, shown = node, x);
    }
  close_rows (self, 0, scale->end_px);
}

void
tks_sequence_layout (TksFlameBoxes *boxes, const TksTree *tree, const TksFlameViewport *viewport)
{
  double near = viewport->grows_up ? viewport->root_y + viewport->row_height - viewport->bottom
                                   : viewport->top - viewport->root_y;
  guint32 first_row = (guint32) MAX (near / viewport->row_height, 0);
  guint32 end_row = first_row + 2
                    + (guint32) MAX ((viewport->bottom - viewport->top) / viewport->row_height, 0);
  g_autofree OpenBox *open = g_new0 (OpenBox, end_row - first_row);

  boxes->len = 0;
  for (gsize i = 0; i < tree->sequence->lanes.len; i++)
    {
      const TksSequenceLane *lane = &tree->sequence->lanes.at[i];
      guint32 first = MAX (first_row, lane->first_row);
      guint32 end = MIN (end_row, lane->first_row + lane->n_rows);

      if (first < end)
        lay_out_lane (&(Layout){ boxes, tree, viewport, first, end - first,
                                 tree->nodes[lane->node].depth + first - lane->first_row, open },
                      lane);
    }
}
