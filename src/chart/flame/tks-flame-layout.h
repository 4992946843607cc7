/* Where a flame graph's boxes go. It knows neither cairo nor GTK, and its cost follows the number
 * of pixels, not the size of the tree. */
#pragma once

#include "analysis/shapes/tks-tree.h"
#include "chart/tks-geometry.h"

typedef struct
{
  TksScale scale; /* From weight, or time, to pixels. */
  double row_height;
  double root_y;     /* The top of the root's row, which may lie outside the chart. */
  gboolean grows_up; /* A flame; otherwise an icicle. */
  double top;
  double bottom;
} TksFlameViewport;

typedef struct
{
  TksRect rect;
  guint32 node; /* TKS_NONE for siblings that are each too narrow to show. */
} TksFlameBox;

typedef TKS_COLUMN (TksFlameBox) TksFlameBoxes;

void tks_flame_layout (TksFlameBoxes *boxes, const TksTree *tree, const TksFlameViewport *viewport);

/* For a tree with a sequence. */
void tks_sequence_layout (TksFlameBoxes *boxes, const TksTree *tree,
                          const TksFlameViewport *viewport);

/* Returns NULL where there is no node. */
const TksFlameBox *tks_flame_hit (const TksFlameBoxes *boxes, double x, double y);

/* The weight to the left of @node. */
guint64 tks_flame_get_start (const TksTree *tree, guint32 node);

static inline double
tks_flame_get_row_y (const TksFlameViewport *viewport, guint32 depth)
{
  return viewport->root_y + (viewport->grows_up ? -1.0 : 1.0) * depth * viewport->row_height;
}
