#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_RUNTIME_PAGE (tks_runtime_page_get_type ())
G_DECLARE_FINAL_TYPE (TksRuntimePage, tks_runtime_page, TKS, RUNTIME_PAGE, TksPage)
