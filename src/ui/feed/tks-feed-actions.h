/* The window's commands for opening streams, and for the feed of the tab on show. */
#pragma once

#include "ui/tks-document.h"
#include "ui/tks-window.h"

void tks_feed_actions_add (TksWindow *window);

/* @feed may be NULL. */
void tks_feed_actions_update (TksWindow *window, TksFeed *feed);

/* Asks whether the unsaved stream of @document may be lost, and if so calls @discard. */
void tks_document_ask_to_discard (TksDocument *document, void (*discard) (GtkWidget *document));
