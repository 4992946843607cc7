/* The timeline of the session's time selection.
 *
 * Signals: "picked", when the user picks a row or a stretch in it; "activated", on a double click
 * or Enter on a stretch; "laid-out", when other rows may have come into view. */
#pragma once

#include "chart/timeline/tks-timeline.h"
#include "ui/widgets/tks-chart.h"
#include "view/tks-session.h"

#define TKS_TYPE_TIMELINE_VIEW (tks_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (TksTimelineView, tks_timeline_view, TKS, TIMELINE_VIEW, TksChart)

/* A row, a stretch in it, or a bare time. */
typedef struct
{
  TksRow row;
  gboolean has_stretch;
  TksStretch stretch;
} TksTimelinePick;

#define TKS_NO_PICK ((TksTimelinePick){ TKS_NO_ROW })

void tks_timeline_view_set_session (TksTimelineView *self, TksSession *session);
GtkAdjustment *tks_timeline_view_get_adjustment (TksTimelineView *self);

/* Takes over @rows. */
void tks_timeline_view_set_rows (TksTimelineView *self, TksSchedule *schedule, TksRowList *rows);
void tks_timeline_view_follow_selection (TksTimelineView *self);
gboolean tks_timeline_view_needs_threads (TksTimelineView *self);

TksTimelinePick tks_timeline_view_get_pick (TksTimelineView *self);

/* It emits nothing. With @reveals it scrolls to the row. */
void tks_timeline_view_pick (TksTimelineView *self, TksTimelinePick pick, gboolean reveals);

/* The pick; without one, the first row, which serves as the legend. */
void tks_timeline_view_describe (TksTimelineView *self, TksCard *card);

/* Pins or unpins the picked row, or folds or unfolds it. */
void tks_timeline_view_toggle (TksTimelineView *self);

/* The time that the pick is about: all of a pause or a span, of which it may show a part. */
TksSpan tks_timeline_view_get_extent (TksTimelineView *self);
