/* A stacked area chart of the session's time selection, with its legend.
 *
 * Signals: "picked", when the user picks a band or drops the pick. */
#pragma once

#include "ui/tks-session.h"
#include "ui/widgets/tks-chart.h"

#define TKS_TYPE_AREA_VIEW (tks_area_view_get_type ())
G_DECLARE_FINAL_TYPE (TksAreaView, tks_area_view, TKS, AREA_VIEW, TksChart)

void tks_area_view_set_session (TksAreaView *self, TksSession *session);
void tks_area_view_set_series (TksAreaView *self, TksSeries *series, TksSpan range);

/* A bucket, or TKS_NONE. */
guint32 tks_area_view_get_picked (TksAreaView *self);

/* It emits nothing. */
void tks_area_view_pick (TksAreaView *self, guint32 bucket);

/* Returns FALSE if @bucket has no band of its own. */
gboolean tks_area_view_get_colour (TksAreaView *self, guint32 bucket, TksColour *colour);
