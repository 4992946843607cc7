/* Between the files of the window. tks-window-feed.c has its commands for opening streams, and for
 * the feed of the tab on show. */
#pragma once

#include "ui/shell/tks-window.h"

/* From now on, it asks before a tab or the window is closed on an unsaved stream. */
void tks_feed_actions_add (TksWindow *window, AdwTabView *tabs);

/* @feed may be NULL. */
void tks_feed_actions_update (TksWindow *window, TksFeed *feed);
