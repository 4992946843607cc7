/* Where the memory went: the heap over time, its buckets, its flame graph, and ticky counters. */
#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_HEAP_PAGE (tks_heap_page_get_type ())
G_DECLARE_FINAL_TYPE (TksHeapPage, tks_heap_page, TKS, HEAP_PAGE, TksPage)
