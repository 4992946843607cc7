/* A verdict on the selection, what stands out in it, and then its figures. */
#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_OVERVIEW_PAGE (tks_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (TksOverviewPage, tks_overview_page, TKS, OVERVIEW_PAGE, TksPage)
