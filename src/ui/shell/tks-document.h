/* One tab: a file while it loads, then its pages or the reason why it has none.
 *
 * Signals: "changed", when its feed has or another page is shown. */
#pragma once

#include "ui/pages/tks-page.h"
#include "ui/shell/tks-pages.h"
#include "view/tks-feed.h"
#include "view/tks-history.h"
#include "view/tks-keeper.h"

#define TKS_TYPE_DOCUMENT (tks_document_get_type ())
G_DECLARE_FINAL_TYPE (TksDocument, tks_document, TKS, DOCUMENT, AdwBin)

/* Takes over @feed. @state is as in tks-state.h. */
TksDocument *tks_document_new (TksFeed *feed, const char *const *state);
TksFeed *tks_document_get_feed (TksDocument *self);

/* Reloads first, if there is a newer run. */
void tks_document_compare_with_previous (TksDocument *self);

/* Takes over @recording, and compares it with the present run when it has ended. */
void tks_document_run_again (TksDocument *self, TksRecording *recording);

const char *tks_document_get_name (TksDocument *self);

/* While it compares two runs, the names of both. */
char *tks_document_dup_title (TksDocument *self);

GStrv tks_document_dup_state (TksDocument *self);

/* The line for a shell that opens what is on show. */
char *tks_document_dup_command (TksDocument *self);

TksKeeper *tks_document_get_keeper (TksDocument *self);

/* NULL unless the file has loaded. */
TksHistory *tks_document_get_history (TksDocument *self);

gboolean tks_document_is_loading (TksDocument *self);
AdwViewStack *tks_document_get_pages (TksDocument *self);

/* The page on show; NULL unless the file has loaded. */
TksPage *tks_document_get_page (TksDocument *self);

/* Shows the page called @name. A tab of the other kind shows the page in the same place, so the
 * keys of the pages work in both. */
void tks_document_show_page (TksDocument *self, const char *name);

/* Shows the Compare page, with @files as the runs after. */
void tks_document_compare_with (TksDocument *self, GSList *files);

/* A closed tab may be kept alive a little longer, but its load ends now. */
void tks_document_close (TksDocument *self);
