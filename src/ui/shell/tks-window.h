#pragma once

#include "ui/shell/tks-document.h"

/* Signals: "changed", when its tabs or their views may have. */
#define TKS_TYPE_WINDOW (tks_window_get_type ())
G_DECLARE_FINAL_TYPE (TksWindow, tks_window, TKS, WINDOW, AdwApplicationWindow)

/* Opens @file in a new tab. @state is as in tks-state.h. Without a page, it is on the one that has
 * its data. */
void tks_window_open (TksWindow *self, GFile *file, const char *const *state);

/* Likewise for a file that has begun to load. Takes over @feed. */
void tks_window_open_load (TksWindow *self, TksFeed *feed, const char *const *state);
void tks_window_open_example (TksWindow *self, const char *const *state);

/* Takes over @feed. */
void tks_window_open_feed (TksWindow *self, TksFeed *feed, const char *const *state);

/* That of the tab on show, or NULL. */
TksDocument *tks_window_get_document (TksWindow *self);

GPtrArray *tks_window_list_documents (TksWindow *self);
