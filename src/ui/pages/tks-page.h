/* One view of a run. A page does its work only while it is visible, and catches up when shown.
 *
 * Properties: "shows-details". */
#pragma once

#include "analysis/findings/tks-advice.h"
#include "export/tks-export.h"
#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_PAGE (tks_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (TksPage, tks_page, TKS, PAGE, AdwBin)

/* Only @refresh is required. */
struct _TksPageClass
{
  AdwBinClass parent_class;

  /* Called for each run of the session. Returns FALSE, with @advice, if it lacks the page's data.
   * Until the next, the advice then stands in for the page, and no other function is called. */
  gboolean (*open) (TksPage *self, TksRun *run, TksAdvice *advice);
  void (*refresh) (TksPage *self);
  void (*find) (TksPage *self);
  void (*zoom) (TksPage *self, double factor); /* The default narrows the time selection. */

  /* Shows what another page has linked to. */
  void (*reveal) (TksPage *self, const char *topic, guint64 subject);

  /* Adds its options to @export. It is called for every page, and last for the one on show. */
  void (*fill_export) (TksPage *self, TksExport *export);

  /* Undoes the page's latest narrowing. Returns FALSE if there is none. */
  gboolean (*step_back) (TksPage *self);
};

void tks_page_set_session (TksPage *self, TksSession *session);
TksSession *tks_page_get_session (TksPage *self);
TksRun *tks_page_get_run (TksPage *self);
gboolean tks_page_has_data (TksPage *self);

/* Refreshes the page now if it is visible, and otherwise when it is next shown. */
void tks_page_invalidate (TksPage *self);

/* Goes from @widget to a page of the same tab. What the last two mean is up to that page. */
void tks_reveal (gpointer widget, const char *page, const char *topic, guint64 subject);

void tks_page_reveal (TksPage *self, const char *topic, guint64 subject);
void tks_page_fill_export (TksPage *self, TksExport *export);
void tks_page_find (TksPage *self);
void tks_page_zoom (TksPage *self, double factor);

/* With nothing left to undo on the page, it clears the time selection. */
void tks_page_step_back (TksPage *self);
