/* How a heap profile is grouped, banded and drawn; and the order of ticky counters. */
#pragma once

#include "analysis/heap/tks-marker-filter.h"
#include "analysis/heap/tks-regroup.h"
#include "analysis/heap/tks-series.h"
#include "view/options/tks-options.h"

typedef enum
{
  TKS_HEAP_VIEW_CHART,
  TKS_HEAP_VIEW_FLAME,
  TKS_HEAP_VIEW_TICKY,
} TksHeapView;

#define TKS_TYPE_HEAP_OPTIONS (tks_heap_options_get_type ())
G_DECLARE_FINAL_TYPE (TksHeapOptions, tks_heap_options, TKS, HEAP_OPTIONS, TksOptions)

struct _TksHeapOptions
{
  TksOptions parent_instance;
  TksHeapView view;
  TksRegrouping regrouping;
  GStrv modules;
  guint64 n_bands;
  TksBandOrder order;
  gboolean is_reversed;
  GStrv marked[TKS_BAND_ISOLATED + 1]; /* The names of the buckets with each mark. */
  TksMarkerFilter markers;

  TksChartKind chart;
  gboolean shows_memory; /* All gauges. */
  gboolean shows_gauge[TKS_N_GAUGES];
  guint64 top_bytes; /* Of the size axis; 0 fits it. */

  /* What a report adds. */
  guint64 at_ns;
  char *like;
  gboolean lists_series;
  gboolean lists_markers;
};

#define TKS_BUCKET_FLAGS "group-by module "
#define TKS_BAND_FLAGS "bands sort reverse "
#define TKS_MARKER_FLAGS "include exclude include-trace-events "

/* The option that lists the buckets with @mark. */
const char *tks_band_mark_get_option (TksBandMark mark);

typedef enum
{
  TKS_TICKY_BY_ALLOCS,
  TKS_TICKY_BY_ENTRIES,
  TKS_TICKY_BY_ALLOCD,
  TKS_TICKY_BY_NAME,
} TksTickyOrder;

#define TKS_TYPE_TICKY_OPTIONS (tks_ticky_options_get_type ())
G_DECLARE_FINAL_TYPE (TksTickyOptions, tks_ticky_options, TKS, TICKY_OPTIONS, TksOptions)

struct _TksTickyOptions
{
  TksOptions parent_instance;
  TksTickyOrder order;
};
