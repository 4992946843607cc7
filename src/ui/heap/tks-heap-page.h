/* Where the memory went: the heap's bands over time, and the table of buckets. */
#pragma once

#include "ui/tks-page.h"

#define TKS_TYPE_HEAP_PAGE (tks_heap_page_get_type ())
G_DECLARE_FINAL_TYPE (TksHeapPage, tks_heap_page, TKS, HEAP_PAGE, TksPage)
