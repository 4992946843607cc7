/* What changed between this run and another: totals, the ranked difference, and both side by side.
 */

#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_COMPARE_PAGE (tks_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (TksComparePage, tks_compare_page, TKS, COMPARE_PAGE, TksPage)

/* Loads @file as the run after. The page need not have its session yet. */
void tks_compare_page_load (TksComparePage *self, GFile *file);

/* Makes @previous the run before, and the tab's own the run after. */
void tks_compare_page_set_previous (TksComparePage *self, TksSession *previous);
