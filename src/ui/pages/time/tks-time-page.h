/* Where the time went: the flame graph, and the table of functions. */
#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_TIME_PAGE (tks_time_page_get_type ())
G_DECLARE_FINAL_TYPE (TksTimePage, tks_time_page, TKS, TIME_PAGE, TksPage)
