/* Scrolls through a list of events of any length. GTK's lists count their height in pixels, which
 * overflows at about 90 million rows, so this shows just the rows that fit, beside a scrollbar that
 * counts in rows.
 *
 * Signals: "picked"; "activated", on Enter or a double click; "failed", when reading does. */
#pragma once

#include "analysis/events/tks-event-list.h"

#include <adwaita.h>

#define TKS_TYPE_EVENT_VIEW (tks_event_view_get_type ())
G_DECLARE_FINAL_TYPE (TksEventView, tks_event_view, TKS, EVENT_VIEW, GtkBox)

/* Picks @row, and scrolls to it; TKS_UNKNOWN shows the top. */
void tks_event_view_set_list (TksEventView *self, TksEventList *list, guint64 row);

/* For the same events and more. It shows the newest, unless the user has scrolled or picked. */
void tks_event_view_extend_list (TksEventView *self, TksEventList *list);

/* The table that has the picked row, and its index there. NULL if it has not been read. */
const TksTable *tks_event_view_get_picked (TksEventView *self, gsize *index);

const GError *tks_event_view_get_error (TksEventView *self);
void tks_event_view_copy (TksEventView *self);
