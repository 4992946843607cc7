/* A flame graph as someone is looking at it: its tree, zoom, scroll position and pick. A tree with
 * a sequence is shown in time order under a time axis, and any other under a minimap. */
#pragma once

#include "chart/flame/tks-flame-paint.h"

typedef struct
{
  TksTree *tree;
  TksMatches *matches;
  guint32 picked;
  gboolean grows_up;
  gboolean has_minimap;

  /* What is in view: shares of the whole width, and pixels away from the root. */
  double start;
  double width;
  double depth_px;
  guint32 zoomed; /* The node that fills the width, if the zoom is to one; else TKS_NONE. */

  /* From the latest layout. */
  TksRect header;
  TksRect body;
  double full_height; /* Of all rows, or of the body if that is more. */
  TksFlameViewport viewport;
  TksFlameBoxes boxes;
  TksFlameBoxes minimap;
} TksFlameScene;

void tks_flame_scene_init (TksFlameScene *self);
void tks_flame_scene_clear (TksFlameScene *self);

/* After this or any of the calls that move it, the scene needs a layout. The zoom and the pick
 * carry over to the same stacks of the new tree. @matches may be NULL. */
void tks_flame_scene_set_tree (TksFlameScene *self, TksTree *tree, TksMatches *matches);

/* Takes the scale of @leader, and its pick and zoom by their stacks, if both have the same frames.
 */
void tks_flame_scene_follow (TksFlameScene *self, const TksFlameScene *leader);

/* Magnifies by @factor around pixel @x. */
void tks_flame_scene_zoom (TksFlameScene *self, double factor, double x);
void tks_flame_scene_zoom_to_box (TksFlameScene *self, const TksFlameBox *box);

/* Zooms and scrolls as little as will show @node. */
void tks_flame_scene_reveal (TksFlameScene *self, guint32 node);

void tks_flame_scene_layout (TksFlameScene *self, const TksCanvas *canvas, double width,
                             double height);
void tks_flame_scene_paint (const TksFlameScene *self, TksCanvas *canvas);

/* Outlines the pick, other calls of its function, and @hovered, which may be NULL. */
void tks_flame_scene_paint_marks (const TksFlameScene *self, TksCanvas *canvas,
                                  const TksFlameBox *hovered);

/* These return NULL if there is no such box in view. */
const TksFlameBox *tks_flame_scene_hit (const TksFlameScene *self, double x, double y);
const TksFlameBox *tks_flame_scene_find_box (const TksFlameScene *self, guint32 node);

void tks_flame_scene_describe (const TksFlameScene *self, const TksFlameBox *box, TksCard *card);
