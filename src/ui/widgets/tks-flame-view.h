/* A flame graph of any weighted tree. It belongs in a GtkScrolledWindow.
 *
 * Signals: "picked", when the user picks a box or drops the pick; "activated", when they zoom to
 * the picked box; "moved", when they zoom or pan. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-search.h"
#include "ui/widgets/tks-chart.h"

#define TKS_TYPE_FLAME_VIEW (tks_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (TksFlameView, tks_flame_view, TKS, FLAME_VIEW, TksChart)

void tks_flame_view_set_style (TksFlameView *self, gboolean grows_up, gboolean has_minimap);

/* The zoom and the pick carry over to the same stacks of the new tree. @matches may be NULL. */
void tks_flame_view_set_tree (TksFlameView *self, TksTree *tree, TksMatches *matches);
TksTree *tks_flame_view_get_tree (TksFlameView *self);

/* A node, or TKS_NONE. */
guint32 tks_flame_view_get_picked (TksFlameView *self);

/* Picks @node, which may be TKS_NONE, and brings it into view. It emits nothing. */
void tks_flame_view_pick (TksFlameView *self, guint32 node);

void tks_flame_view_zoom (TksFlameView *self, double factor);
gboolean tks_flame_view_is_zoomed (TksFlameView *self);

/* From now on they share hover, pick and zoom. They must go together, and their trees must have
 * the same frames. */
void tks_flame_view_link (TksFlameView *self, TksFlameView *other);
