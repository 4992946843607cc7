/* One function between its callers and its callees.
 *
 * Signals: "activated", when the user asks for another function to be in the middle. */
#pragma once

#include "analysis/shapes/tks-search.h"

#include <adwaita.h>

#define TKS_TYPE_SANDWICH_VIEW (tks_sandwich_view_get_type ())
G_DECLARE_FINAL_TYPE (TksSandwichView, tks_sandwich_view, TKS, SANDWICH_VIEW, AdwBin)

/* @frame may be TKS_NONE, and @matches NULL. */
void tks_sandwich_view_show (TksSandwichView *self, TksTree *tree, TksMatches *matches,
                             guint32 frame);

guint32 tks_sandwich_view_get_activated (TksSandwichView *self);
void tks_sandwich_view_zoom (TksSandwichView *self, double factor);
