/* Says what a tab's feed is doing, when that is news, and offers what can be done about it. */
#pragma once

#include "view/tks-feed.h"

#include <adwaita.h>

#define TKS_TYPE_FEED_BAR (tks_feed_bar_get_type ())
G_DECLARE_FINAL_TYPE (TksFeedBar, tks_feed_bar, TKS, FEED_BAR, AdwBin)

void tks_feed_bar_show (TksFeedBar *self, TksFeed *feed);

/* For a stream that has no events yet. */
const char *tks_feed_get_waiting_title (TksFeed *feed);
char *tks_feed_explain_waiting (TksFeed *feed);
