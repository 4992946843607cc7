/* One tab: a file while it loads, then its pages or the reason why it has none.
 *
 * Signals: "changed", when its feed has or another page is shown. */
#pragma once

#include "ui/feed/tks-feed.h"
#include "ui/tks-page.h"

#define TKS_TYPE_DOCUMENT (tks_document_get_type ())
G_DECLARE_FINAL_TYPE (TksDocument, tks_document, TKS, DOCUMENT, AdwBin)

/* Ended by NULL. */
extern const char *const tks_page_names[];

/* Takes over @feed. @first_page may be NULL. */
TksDocument *tks_document_new (TksFeed *feed, const char *first_page);
TksFeed *tks_document_get_feed (TksDocument *self);

/* Reloads first, if there is a newer run. */
void tks_document_compare_with_previous (TksDocument *self);

const char *tks_document_get_name (TksDocument *self);
gboolean tks_document_is_loading (TksDocument *self);
AdwViewStack *tks_document_get_pages (TksDocument *self);

/* The page on show; NULL unless the file has loaded. */
TksPage *tks_document_get_page (TksDocument *self);

/* Shows the Compare page, with @file as the run after. */
void tks_document_compare_with (TksDocument *self, GFile *file);
