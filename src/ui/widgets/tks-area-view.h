/* A heap chart of the session's time selection, with its legend.
 *
 * Signals: "picked", when the user picks a band or drops the pick; "activated", on a double click
 * on the picked band; "cursor-moved", when the cursor reaches another census. */
#pragma once

#include "chart/area/tks-area-layout.h"
#include "ui/widgets/tks-chart.h"
#include "view/tks-session.h"

#define TKS_TYPE_AREA_VIEW (tks_area_view_get_type ())
G_DECLARE_FINAL_TYPE (TksAreaView, tks_area_view, TKS, AREA_VIEW, TksChart)

void tks_area_view_set_session (TksAreaView *self, TksSession *session);

/* It chooses the colours itself. All else stays the caller's, until the next call. */
void tks_area_view_set_content (TksAreaView *self, const TksAreaContent *content);

/* Lets go of the content. */
void tks_area_view_forget (TksAreaView *self);

/* From now on they share colours, the cursor's place and zooming. They must go together. */
void tks_area_view_link (TksAreaView *self, TksAreaView *other);

/* The census at the cursor, which rests at the peak until it is moved. */
gsize tks_area_view_get_census (TksAreaView *self);

/* The top of the y axis, or 0 if that is not in bytes. */
double tks_area_view_get_top_bytes (TksAreaView *self);

/* A bucket, or TKS_NONE. */
guint32 tks_area_view_get_picked (TksAreaView *self);

/* It emits nothing. */
void tks_area_view_pick (TksAreaView *self, guint32 bucket);

/* Returns FALSE if @bucket has no band of its own. */
gboolean tks_area_view_get_colour (TksAreaView *self, guint32 bucket, TksColour *colour);
