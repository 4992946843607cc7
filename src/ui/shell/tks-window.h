#pragma once

#include "ui/shell/tks-document.h"

#define TKS_TYPE_WINDOW (tks_window_get_type ())
G_DECLARE_FINAL_TYPE (TksWindow, tks_window, TKS, WINDOW, AdwApplicationWindow)

/* Opens @file in a new tab. With a NULL @page, on the page that has its data. */
void tks_window_open (TksWindow *self, GFile *file, const char *page);
void tks_window_open_example (TksWindow *self, const char *page);

/* Takes over @feed. */
void tks_window_open_feed (TksWindow *self, TksFeed *feed, const char *page);

/* That of the tab on show, or NULL. */
TksDocument *tks_window_get_document (TksWindow *self);

void tks_window_compare (TksWindow *self, GFile *before, GFile *after);
