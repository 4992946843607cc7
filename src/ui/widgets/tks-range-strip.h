/* The strip above every page, in which the time selection is made. */
#pragma once

#include "chart/tks-strip.h"
#include "ui/widgets/tks-chart.h"
#include "view/tks-session.h"

#define TKS_TYPE_RANGE_STRIP (tks_range_strip_get_type ())
G_DECLARE_FINAL_TYPE (TksRangeStrip, tks_range_strip, TKS, RANGE_STRIP, TksChart)

void tks_range_strip_set_session (TksRangeStrip *self, TksSession *session);
void tks_range_strip_share_scales (TksRangeStrip *self, TksStripScales scales);

/* Zooms or moves the selection for the keys of tks_key_to_motion(), and else returns FALSE. */
gboolean tks_session_handle_key (TksSession *session, guint keyval, GdkModifierType modifiers);
