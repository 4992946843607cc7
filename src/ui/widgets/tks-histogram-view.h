#pragma once

#include "analysis/shapes/tks-table.h"
#include "ui/widgets/tks-chart.h"

/* Choosing a bar activates "page.list-lengths", with its two limits. */
#define TKS_TYPE_HISTOGRAM_VIEW (tks_histogram_view_get_type ())
G_DECLARE_FINAL_TYPE (TksHistogramView, tks_histogram_view, TKS, HISTOGRAM_VIEW, TksChart)

GtkWidget *tks_histogram_view_new (TksTable *histogram, TksTone tone);
