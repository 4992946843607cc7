/* The Overview's first sentence, above the page that a file opens on. */
#pragma once

#include "view/tks-session.h"

#include <adwaita.h>

#define TKS_TYPE_VERDICT_BAR (tks_verdict_bar_get_type ())
G_DECLARE_FINAL_TYPE (TksVerdictBar, tks_verdict_bar, TKS, VERDICT_BAR, AdwBin)

/* It stays until it is dismissed, or a page with a verdict of its own is shown. */
void tks_verdict_bar_follow (TksVerdictBar *self, TksSession *session);
