/* What changed between this run and another: totals, the ranked difference, and both side by side.
 */

#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_COMPARE_PAGE (tks_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (TksComparePage, tks_compare_page, TKS, COMPARE_PAGE, TksPage)
