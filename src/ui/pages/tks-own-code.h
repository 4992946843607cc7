/* Lets the user correct what counts as their code, by the action "page.is-mine". */
#pragma once

#include "ui/pages/tks-page.h"

/* Makes that action about @module, or disables it for an empty one. */
void tks_page_offer_module (TksPage *page, const char *module, const char *package,
                            gboolean is_mine_by_default);
