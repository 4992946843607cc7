#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_EVENTS_PAGE (tks_events_page_get_type ())
G_DECLARE_FINAL_TYPE (TksEventsPage, tks_events_page, TKS, EVENTS_PAGE, TksPage)
